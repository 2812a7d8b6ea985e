#!/usr/bin/env bash
# Usage: scripts/pack-site.sh PAGE OUT. Lays the page's files and the built engines out as a static site in a new
# folder. Run it from the repository's root.
set -euo pipefail
page=$1 out=$2

mkdir "$out"
cp -R "$page" "$out/app"
rm "$out/app/js/engine/protocol.d.ts"
cp -R site-files/js "$out/app/"
cp target/wasm/{engine,reader,thinker}.wasm "$out/app/js/engine/"
cp site-files/{manifest.json,service-worker.js,icon-192.png,icon-512.png} "$out/"
# The networks are outside the release's folder, so a browser keeps each until the weights themselves change.
networks=()
for source in 4x4:neural/embedded 3x3:network/embedded-3x3 3x4:network/embedded-3x4 5x5:network/embedded-5x5; do
  file=crates/${source#*:}.safetensors
  name=network-$(cksum <"$file" | cut -d' ' -f1).safetensors
  cp "$file" "$out/$name"
  networks+=("${source%:*}:$name")
done
sed "s#%NETWORKS%#${networks[*]}#" site-files/js/engine/network.js >"$out/app/js/engine/network.js"
cd "$out"

list() { find "$@" -type f | sed 's|^\./||' | LC_ALL=C sort; }
# Each release has a folder named after its contents, so no cache on the way can mix two of them.
release=app-$(list . | xargs cksum | cksum | cut -d' ' -f1)
mv app "$release"

links='<link rel="manifest" href="manifest.json" /><link rel="apple-touch-icon" href="icon-192.png" />'
# As in eslint.config.js.
fetched_on_use='/(backup|catalogues|collection|effects|practice|review|settings|sharing|solver|timing)/'
for module in $(list "$release/js" -name '*.js' ! -name worker.js | grep -Ev "$fetched_on_use"); do
  links+="<link rel=\"modulepreload\" href=\"$module\" />"
done
sed -E -e "s#(href|src)=\"(css/|js/|icon\.svg)#\1=\"$release/\2#" -e "s#</head>#$links</head>#" "$release/index.html" >index.html
rm "$release/index.html"

files=$(list . ! -name index.html ! -name service-worker.js ! -name '*.safetensors' | xargs)
script=$(sed -e "s#%RELEASE%#$release#" -e "s#%FILES%#$files#" service-worker.js)
echo "$script" >service-worker.js

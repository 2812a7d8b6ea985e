#!/usr/bin/env bash
# Fetches open fonts, as Fontsource packs them, into target/fonts: `training` for the picture reader's trainer, and
# `unseen` for its check. No family is in both, and neither set has the page's own.
set -euo pipefail
cd "$(dirname "$0")/.."

training=(
  abel acme alata aldrich alfa-slab-one amaranth anonymous-pro anton archivo archivo-black arimo arvo asap audiowide
  baloo-2 bangers barlow barlow-condensed bebas-neue bitter black-ops-one boogaloo bowlby-one bree-serif bungee cabin
  cantarell carlito carter-one chakra-petch changa changa-one chewy comfortaa comic-neue concert-one courier-prime cousine
  days-one dejavu-mono dejavu-sans dm-sans dosis dotgothic16 electrolize exo-2 fira-mono fira-sans fjalla-one fredoka
  gelasio gloria-hallelujah graduate grandstander heebo ibm-plex-mono ibm-plex-sans inconsolata indie-flower inter iceland
  jersey-10 jetbrains-mono jockey-one josefin-sans jost jura kanit karla lato league-spartan lexend libre-baskerville
  libre-franklin lilita-one lobster londrina-solid lora luckiest-guy m-plus-rounded-1c maven-pro merriweather michroma
  montserrat mukta noto-sans noto-serif nova-square nunito open-sans orbitron oswald overpass oxanium pacifico
  passion-one patrick-hand paytone-one permanent-marker pixelify-sans play playfair-display poppins press-start-2p
  pt-sans quantico quicksand rajdhani raleway righteous roboto roboto-condensed roboto-mono roboto-slab rubik russo-one
  saira share-tech-mono signika silkscreen sniglet source-code-pro source-sans-3 space-mono squada-one staatliches teko
  tinos titan-one titillium-web tomorrow ubuntu ubuntu-mono varela-round vt323 work-sans yanone-kaffeesatz
)
unseen=(
  albert-sans assistant atkinson-hyperlegible bai-jamjuree chivo coda cuprum domine encode-sans figtree gudea hind
  itim manrope mitr mulish outfit oxygen-mono public-sans red-hat-display red-hat-mono sarabun sora urbanist zilla-slab
)

# Usage: fetch SET FAMILY...
fetch() {
  local folder=target/fonts/$1 family
  rm -rf "$folder"
  mkdir -p "$folder"
  for family in "${@:2}"; do
    tar -xzf "$folder/$(npm pack --silent --pack-destination "$folder" "@fontsource/$family@5")" -C "$folder" \
      --strip-components 2 --wildcards "package/files/$family-latin-[3-9]00-normal.woff"
    rm "$folder"/*.tgz
  done
}
fetch training "${training[@]}"
fetch unseen "${unseen[@]}"

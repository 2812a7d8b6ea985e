name: Release

# A tag such as v0.2.0 makes a draft release. A run by hand only builds and launches the bundles.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu with WebKitGTK 4.1, so that the .deb installs on Debian 12 too. It has no runner of its own.
          - { os: ubuntu-latest, container: "ubuntu:22.04" }
          - { os: macos-latest }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      DEBIAN_FRONTEND: noninteractive
    steps:
      - name: Give the container the tools that a runner has
        if: matrix.container
        run: |
          apt-get update
          apt-get install -y --no-install-recommends build-essential ca-certificates curl git pipx python3-venv
          curl -fsSL https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup default stable
      - run: scripts/package.sh

      - name: Install the .deb and launch it
        if: runner.os == 'Linux'
        run: |
          apt-get install -y xvfb xauth ./target/packages/*.deb
          xvfb-run --auto-servernum twenty48-desktop --check
      - name: Launch the app bundle from the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -mountpoint "$RUNNER_TEMP/image" target/packages/*.dmg
          codesign --verify --strict "$RUNNER_TEMP/image/twenty48.app"
          "$RUNNER_TEMP/image/twenty48.app/Contents/MacOS/twenty48-desktop" --check
          ditto -c -k --keepParent target/packages/twenty48.app "target/packages/twenty48-app-macOS-$RUNNER_ARCH.zip"
      - name: Run the installer and launch the app
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = "$env:RUNNER_TEMP\twenty48"
          Start-Process -Wait (Get-Item target/packages/*-setup.exe).FullName "/S /D=$folder"
          $app = Start-Process -PassThru "$folder\twenty48-desktop.exe" --check
          $app.WaitForExit()
          exit $app.ExitCode

      - name: Pack the command line
        run: |
          name=twenty48-command-line-$RUNNER_OS-$RUNNER_ARCH
          binary=target/release/twenty48
          [ "$RUNNER_OS" = Windows ] && binary=$binary.exe
          "$binary" man "$name/man1"
          cp "$binary" LICENSE "$name"
          tar czf "target/packages/$name.tar.gz" "$name"
      - name: Build the Python wheel
        if: runner.os != 'Linux'
        run: pipx run --spec "maturin>=1.17,<2" maturin build --release --out target/packages
      - name: Build the Python wheel, for the old C libraries that clusters have
        if: runner.os == 'Linux'
        run: |
          python3 -m venv target/python
          source target/python/bin/activate
          pip install "maturin[zig]>=1.17,<2"
          maturin build --release --zig --compatibility manylinux2014 --out target/packages
      - name: Pack the Python source archive
        if: runner.os == 'Linux'
        run: pipx run --spec "maturin>=1.17,<2" maturin sdist --out target/packages
      - uses: actions/upload-artifact@v7
        with:
          name: packages-${{ matrix.os }}
          if-no-files-found: error
          path: |
            target/packages/*.deb
            target/packages/*.dmg
            target/packages/*.zip
            target/packages/*-setup.exe
            target/packages/*.tar.gz
            target/packages/*.whl

  publish:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

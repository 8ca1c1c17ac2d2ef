#!/usr/bin/env bash
# Put the openly licensed photos and films that the nets are trained over in a folder. For Debian 12; installs nothing.
# docs/programmers/training.md credits them.
set -euo pipefail
folder=${1:?Name the folder to fill.}
mkdir -p "$folder"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
(
    cd "$scratch"
    apt-get download -qq lomiri-wallpapers-16.04 opencv-doc python3-skimage
    for package in *.deb; do dpkg --extract "$package" .; done
)
cp "$scratch"/usr/share/backgrounds/*_{Berasategi,freespace,Engelhardt,Mudgal,Mede}.jpg "$folder"
cp "$scratch"/usr/lib/python3/dist-packages/skimage/data/{astronaut,brick,camera,chelsea,coffee,grass,gravel}.png "$folder"
cp "$scratch"/usr/share/doc/opencv-doc/examples/data/{tree,vtest}.avi "$folder"

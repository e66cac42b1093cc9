#!/usr/bin/env bash
# Installs Node 26, whose permission flag also bars the network, and then the marker's packages.
set -euo pipefail

apt-get update
apt-get install -y ca-certificates curl libatomic1

arch=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
base=https://nodejs.org/dist/latest-v26.x
cd "$(mktemp -d)"
curl -fsSL "$base/SHASUMS256.txt" | grep "linux-$arch.tar.gz$" > checksum
file=$(awk '{ print $2 }' checksum)
curl -fsSLO "$base/$file"
sha256sum --check checksum
tar -xzf "$file" -C /usr/local --strip-components=1
node --version

npm install --prefix /autograder/source/snakes --ignore-scripts

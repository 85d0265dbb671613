#!/bin/sh
# Makes built/ and the results that a test expects of it, with the acc on PATH. Run this only until
# format version 2 is released. From then on these files stand for those of users, and never change.
set -eu
cd "$(dirname "$0")"
rm -rf built
acc build -o built
find built -type f \( -name '.*' -o -name assets.h \) -delete
acc trace built --seed 1 >trace.txt
acc dump built/sprites.dat >sprites.dump

# The instructions that the optimiser makes have a set of their own.
rm -rf optimized/built
acc build optimized -o optimized/built
find optimized/built -type f \( -name '.*' -o -name assets.h \) -delete
acc trace optimized/built >optimized/trace.txt

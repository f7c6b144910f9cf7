#!/bin/sh
# Makes each target's first inputs, and a dictionary of the scene format's words.
# Usage: seed.sh SPLOOSH FOLDER
set -eu
sploosh=$1 seeds=$2
made=$seeds/made
rm -rf "$seeds"
for target in scanner scene set lists npy manifest png input mesh made; do mkdir -p "$seeds/$target"; done

# Usage: add TARGET TEXT...    Backslash escapes are read.
number=0
add() {
    target=$1
    shift
    for text; do
        number=$((number + 1))
        printf %b "$text" >"$seeds/$target/$number"
    done
}

cp scenes/*.json "$seeds/scene"
for scene in scenes/*.json; do
    "$sploosh" check "$scene" --resolved 2>/dev/null | tr -d ' \n' >"$seeds/scene/resolved_${scene#*/}"
done
add scene '{"camera":{"view":"top"},"water":[{"model":"shallow","bed":{"file":"a.npy"}}]}' \
    '{"camera":{"view":"top"},"water":[{"model":"grid","bed":{"file":"a.png","range":[1,2]}}]}' \
    '{"background":{"image":"a.png"},"water":[{"model":"springs"}]}'

cp scenes/rock.json "$seeds/scanner"
iconv -f UTF-8 -t UTF-16 scenes/rock.json >"$seeds/scanner/utf16"
add scanner '\0357\0273\0277{"a": [1e9, -0.5, true, null,], /* b */ "\\ud83d\\ude00\\n": {},} // c'

add set 'seed=3\nduration=2\nloop=true' 'water.0.material.preset=lava' 'water.pond.tension=0.02' \
    'size=[64,48]\nsize.0=32' 'background=#102030' 'water.0.bed={"file":"a.npy"}' 'emitters.0.rate=50' \
    'water.0={"model":"pipes"}' 'camera.view=perspective' 'splashes=[{"time":1}]\nsplashes.0.speed=9' \
    'bodies.0={}\nbodies.0.path.0=[0,1,2]' 'water.0.islands.0={"circle":[5,5,1]}'

add lists 7 0:90:10,3,10:20 height,particles,0:9 0.01:0.05:0.01 -1e3:2.5E-2 'water, "a,b",[1,{"c":2}]' \
    999999999999999999:-999999999999999999:-7 manifest.2-of-4.json

"$sploosh" sim scenes/rock.json --quiet --set water.0.count=8 --frames 0 --dump 0 -o "$made/sim" >/dev/null
cp "$made"/sim/*.npy "$seeds/npy"
for type in '>f8' '<f2' '<i2' '|u1' '|b1' '>u8'; do
    add npy "\0223NUMPY\01\0\072\0{'descr': '$type', 'fortran_order': True, 'shape': (2, 2)} \n$(printf %032d 0)"
done

"$sploosh" render scenes/rock.json --quiet --size 20x12 --frames 0,40 --pass color,normal,height,mask \
    -o "$made/render" >/dev/null
find "$made/render" -name '*.png' | while read -r file; do
    cp "$file" "$seeds/png/$(echo "${file#"$made"/}" | tr / _)"
done
cp scenes/rock.json "$seeds/png/rows"
add mesh 'v 0 0 0\n v 1 0 0\r\nv 0 1 0\nf 1 2 3' 'glTF\02\0\0\0\026\0\0\0\02\0\0\0JSON{}' \
    '{"asset":{"version":"2.0"},"nodes":[{"children":[1]},{}],"accessors":[{"type":"SCALAR","count":3}]}'
cp tests/image/input/files/* "$seeds/input"
cp "$made/render/manifest.json" tests/pinned/rock.json tests/pinned/water_tile.json "$seeds/manifest"

"$sploosh" schema | grep -o '"[a-z_]*"' | sort -u | sed 's/^"\(.*\)"$/"\\"\1\\""/' >"$seeds/words"
printf '"%s"\n' 1e308 1e-308 1e999 1e30 1e-30 2147483648 1000000 -1 null true false '[]' '{}' >>"$seeds/words"
rm -r "$made"

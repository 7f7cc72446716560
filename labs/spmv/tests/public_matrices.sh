#!/usr/bin/env bash
# public_matrices.sh PROGRAM
# With x = 1, 2, 3, ..., each line below has the sum of i |y_i| as SciPy 1.17 gives it.
set -euxo pipefail
[[ -n ${WB_EXTRA_DATA:-} ]] || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
y=$work/y.txt
while read -r name columns due; do
  seq "$columns" >"$work/x.txt"
  for step in 1_ 2_ 3_ 4_ 5_ 6_ 7_ 8_; do
    "$1" --step "$step" -i "$WB_EXTRA_DATA/matrices/$name.mtx,$work/x.txt" -o "$y"
    awk -v due="$due" '{ sum += NR * sqrt($1 * $1) } END { exit !((sum / due - 1) ^ 2 < 1e-11) }' "$y"
  done
done <<END
LFAT5 14 906280559
jagmesh7 1138 3181252090
karate 34 57238
lp_afiro 51 26533.881
west0067 67 179206.143
END

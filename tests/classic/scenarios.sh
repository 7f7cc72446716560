#!/usr/bin/env bash
# scenarios.sh BUILD_FOLDER SCENARIO [ARGUMENT...]: old labs through the wb command, as a user would.
# CUDA runs on the GPU if one answers, else on the simulator. Status 77 is a skip.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
programs=$here/programs
export WB_BUILD_DIR=$1
wb=$WB_BUILD_DIR/bin/wb
work=$(mktemp -d "${TMPDIR:-/tmp}/old course-XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

# shellcheck source=tests/expect.sh
source "$here/../expect.sh"

passes() {
  expect 0 'ok .* / 2.ok .* / 10.*2 passed, 0 failed' "$wb" check --source "$programs/$1" --datasets "$2"
}

sums=VectorAdd/Dataset
sum_flags=(-i "$sums/2/input0.raw,$sums/2/input1.raw" -e "$sums/2/output.raw" -t vector)

runs_an_old_lab() {
  expect 0 'length is 66.\[Compute\] Adding: .* ms.The solution is correct$' \
    "$wb" run "$programs/vector_add.cu" -- "${sum_flags[@]}"
  passes vector_add.cu "$sums"
}

rejects_a_wrong_answer() {
  expect 1 'at row 65\. Expecting [0-9.]+ but got 0\..The solution is NOT correct' \
    "$wb" run "$programs/vector_add.cu" -DOVERRUN=-1 -- "${sum_flags[@]}"
  expect 1 'FAIL .* / 2: .* at row 65.*repeat with: .*-DOVERRUN=-1.*0 passed, 2 failed' \
    "$wb" check --source "$programs/vector_add.cu" -DOVERRUN=-1 --datasets "$sums"
  expect 0 '2 passed' \
    "$wb" check --source "$programs/vector_add.cu" -DOVERRUN=-1 --datasets "$sums" --atol 32
}

keeps_the_verdict_after_a_fault() {
  expect 1 'out of bounds.*allocated at .*vector_add.cu:34.*The solution is correct' \
    "$wb" run "$programs/vector_add.cu" -DOVERRUN=1 --on sim -- "${sum_flags[@]}"
  expect 1 '"outcome": "fault".*"verdict": "correct"' \
    "$wb" check --source "$programs/vector_add.cu" -DOVERRUN=1 --on sim --datasets "$sums" --json
  expect 0 '2 passed' \
    "$wb" check --source "$programs/vector_add.cu" -DOVERRUN=1 --on sim --datasets "$sums" --no-checks
}

reads_datasets_as_courses_keep_them() {
  local check=("$wb" check --source "$programs/openacc_add.cpp" --datasets)
  cp "$sums/2/input0.raw" "$sums/2/attempt.raw"
  echo 'Two vectors' >"$sums/2/description.txt"
  expect 0 '2 passed' "${check[@]}" VectorAdd
  expect 0 '1 passed' "${check[@]}" "$sums/2/"
  expect 0 '1 passed' "${check[@]}" "$sums" --case 10
  expect 1 'does not fit -t histogram' "${check[@]}" "$sums" -t histogram --expected ../../../Histogram/Dataset/2/output.raw
  expect 0 '2 passed' "${check[@]}" "$sums" --inputs input1.raw,input0.raw,never_read.raw
  mv "$sums/2/output.raw" "$sums/2/sums.raw"
  expect 2 'FAIL .* / 2: .*--expected.*1 passed, 1 failed' "${check[@]}" "$sums"
  expect 0 '1 passed' "${check[@]}" "$sums/2" --expected sums.raw
  echo oops >>"$sums/10/input1.raw"
  expect 2 "input1.raw:332: 'oops' is not a number" "${check[@]}" "$sums/10"
  expect 2 'holds no datasets' "${check[@]}" .
  expect 2 'needs --datasets' "$wb" check --source "$programs/openacc_add.cpp"
  echo 'int main() {}' >silent.cpp
  expect 1 'without a verdict' "$wb" check --source silent.cpp --datasets Scan
  mkdir -p named/0
  touch named/0/{vec.raw,kernel.dat,input10.dat,input2.dat,mode.flag,result.dat,output.dat}
  expect 1 ' -i named/0/input2.dat,named/0/input10.dat,named/0/kernel.dat,named/0/vec.raw -e named/0/output.dat ' \
    "$wb" check --source silent.cpp --datasets named
  echo 'int wbImport_flag; int main() {}' >flagged.cpp
  expect 1 ' -i named/0/mode.flag,named/0/input2.dat.* -t auto 7' \
    "$wb" check --source flagged.cpp --datasets named -- 7
  echo 'int main() {' >broken.cpp
  expect 1 'broken.cpp:1.*does not compile' "$wb" check --source broken.cpp --datasets Scan
}

# Takes the cmake command and options for the course's build.
builds_in_a_course() {
  "$1" --install "$WB_BUILD_DIR" --component libwb --prefix installed >/dev/null
  "$1" -S "$here/course" -B course -DCMAKE_PREFIX_PATH="$work/installed" "${@:2}"
  "$1" --build course
  mkdir again
  (cd again && ../course/generator)
  diff -r VectorAdd again/VectorAdd
}

"$wb" run "$programs/dataset_generator.cpp"
"${@:2}"

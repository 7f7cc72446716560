#!/usr/bin/env bash
# gradescope.sh BUILD_FOLDER: the autograder in Gradescope's layout, with its 768 MB and no GPU.
# shellcheck source=tests/grading/made_up_class.sh
source "$(dirname "$0")/made_up_class.sh"

((EUID == 0)) || skip "Gradescope runs an autograder as root"
command -v unzip >/dev/null || skip "unzip is not installed"

# A group below our own, in either version of cgroups.
if own=$(grep -oP '^\d+:memory:\K.*' /proc/self/cgroup); then
  group=/sys/fs/cgroup/memory$own/wb-test-$$ limit=memory.limit_in_bytes
else
  group=/sys/fs/cgroup$(grep -oP '^0::\K.*' /proc/self/cgroup)/wb-test-$$ limit=memory.max
fi
mkdir "$group" || skip "no cgroup can be made to limit memory"
trap 'rmdir "$group"; rm -rf "$work"' EXIT
echo $((768 << 20)) >"$group/$limit" || skip "this cgroup cannot limit memory"

expect 0 'Wrote min_max-autograder.zip' "$wb" release --gradescope min_max
unset WB_BUILD_DIR
chmod 755 .
mkdir -p autograder/{source,submission,results}
cd autograder
unzip -q ../min_max-autograder.zip -d source
[[ -x source/run_autograder && -f source/setup.sh ]] || fail "the zip lacks Gradescope's two scripts"
[[ $(find source -name solution) == source/kit/labs/min_max/solution ]] || fail "another lab is in it"
cp source/run_autograder .
WB_NO_INSTALL=1 bash source/setup.sh

# submit FOLDER: leaves the results, which CMake has parsed, in `score` and `results`.
submit() {
  rm -rf submission results
  mv "$1" submission
  mkdir results
  local started=$SECONDS
  (echo "$BASHPID" >"$group/cgroup.procs" && exec ./run_autograder)
  echo "The autograder took $((SECONDS - started)) s."
  results=results/results.json
  # shellcheck disable=SC2016 # these are CMake's variables
  echo 'file(READ results/results.json text)
        string(JSON score GET "${text}" score)
        message("${score}")' >score.cmake
  score=$(cmake -P score.cmake 2>&1)
}

student GROUP_01_a 1 2 3 4
pack GROUP_01_a tar.gz
mkdir upload
mv GROUP_01_a.tar.gz upload
submit upload
[[ $score == 85* ]] || fail "right answers earn $score"
holds $results '"max_score": 30, "name": "2_shared_tree", "number": "2",[^}]*"status": "passed"'

first_step upload 'cstdlib cstring' 'for (;;) { void* volatile block = malloc(1 << 24); memset(block, 1, 1 << 24); }'
cp "$lab/solution/2_shared_tree.cu" "$files"
echo "#include \"$PWD/source/kit/labs/min_max/solution/3_warp_shuffle.cu\"" >"$files/3_warp_shuffle.cu"
submit "$files"
[[ $score == 30* ]] || fail "one right step earns $score"
holds $results 'more than 600 MB.*does not compile.*Permission denied.*untouched'

mkdir nothing
submit nothing
[[ $score == 0* ]] || fail "nothing earns $score"
holds $results "none of the lab's files"

#!/usr/bin/env bash
# scenarios.sh CMAKE FOLDER SCENARIO. The first scenario leaves packages in FOLDER for the others.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
kit=$(cd "$here/../.." && pwd)
# shellcheck source=tests/expect.sh
source "$kit/tests/expect.sh"
PATH=$(dirname "$1"):$PATH
made=$2
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
unset WB_BUILD_DIR XDG_CACHE_HOME

work=$(mktemp -d "${TMPDIR:-/tmp}/wb packages.XXXXXX") # the space is on purpose
trap 'chmod -R u+w "$work" && rm -rf "$work"' EXIT
cd "$work"
chmod 755 .
mkdir -m 777 home
install -m 644 "$here/race.cu" home

as_user() {
  local user=()
  if ((EUID == 0)); then user=(setpriv --reuid=65534 --regid=65534 --clear-groups); fi
  "${user[@]}" env -C home -u TMPDIR HOME="$work/home" "$@"
}
wb() { as_user "$work/prefix/bin/wb" "$@"; }

expect_nothing() { expect 0 '^$' "$@"; }

copy_checkout() {
  mkdir "$1"
  cp -r "$kit"/{wb,CMakeLists.txt,cmake,libwb,sim,cli,docs,labs,datasets} "$1"
}

unpack() {
  mkdir prefix
  tar -xf "$made/$1"/*.tar.gz -C prefix --strip-components=1
  chmod -R a-w prefix
}

are_made_from_a_checkout_that_then_goes() {
  rm -rf "$made"
  copy_checkout checkout
  # An instructor has tried a template, and the install must not show the attempt.
  cp checkout/labs/min_max/{solution,template}/1_atomic.cu
  local others
  mapfile -t others < <(find checkout/labs -name solution ! -path '*/min_max/*' |
    awk -F/ '{ print "-DWB_LAB_" toupper($(NF - 1)) "=OFF" }')
  local build=checkout/build
  cmake -S checkout -B "$build" -DWB_BUILD_TESTS=OFF -DWB_CUDA=OFF "${others[@]}" \
    -DCMAKE_COMPILE_WARNING_AS_ERROR="${CI:-OFF}"
  cmake --build "$build" --target installables
  cpack --config "$build/CPackConfig.cmake" -B "$made/instructors"
  cmake --install "$build" --prefix prefix
  test -f prefix/share/warpbench/labs/min_max/solution/1_atomic.cu
  expect_nothing find prefix \( -name solution -o -name right -o -name wrong -o -name answers.md \
    -o -name new_lab \) -perm /go=rwx
  cp prefix/share/warpbench/.installation first_installation

  cmake "$build" -DBUILD_SOLUTION=OFF
  cpack --config "$build/CPackConfig.cmake" -B "$made/students" -G TGZ

  # An upgrade leaves nothing of the earlier install, but never takes someone's work with it.
  local template=prefix/share/warpbench/labs/min_max/template
  chmod u+w "$template/1_atomic.cu"
  echo '// mine' >>"$template/1_atomic.cu"
  expect 1 "someone's.*edits" cmake --install "$build" --prefix prefix
  mv "$template" saved
  grep -q '// mine' saved/1_atomic.cu
  cmake --install "$build" --prefix prefix
  expect_nothing find prefix -name solution
  expect 1 differ cmp first_installation prefix/share/warpbench/.installation
}

tarball_serves_an_ordinary_user() {
  unpack instructors
  expect 0 Warpbench wb --version
  expect 1 'configuring in .*/home/.cache/warpbench/.*race.cu:6: error: race' \
    wb run race.cu --on sim
  expect_nothing find home/.cache -name '*.a' -o -name wb-simcc
  sed 's/.*wb.*//' home/race.cu >home/plain.cu # like nvcc, wb-simcc knows nothing of libwb
  expect 1 'plain.cu:6: error: race' as_user "$work/prefix/bin/wb-simcc" plain.cu -o race -run
  expect 0 'ok +min_max / 2_shared_tree.* 0 failed' \
    env HOME="$work/owner" prefix/bin/wb check --step 2_shared_tree --on sim
  if ((EUID == 0)); then # or the ordinary user is the owner
    expect 1 'read-only.*not implemented' wb check --step 2_shared_tree --on sim
    expect 0 'Wrote 1 lab' wb release mine
  fi
  expect 2 "no lab 'blur'. The labs are: min_max$" wb check blur
  expect 1 'read-only.*not implemented' wb check --template --step 1_atomic --on sim
  expect 2 'needs a checkout' wb new squares
  expect 2 'needs a checkout' wb test
  expect 2 'release DIR' wb submit min_max --group 1 --ids ab1

  # Neither a copy of an install nor another install in its place finds the first one's builds.
  chmod u+w prefix
  mv prefix moved
  expect 0 configuring as_user "$work/moved/bin/wb" list --help
  unpack students
  expect 0 configuring wb list --help
  expect 0 "configuring in $work/home/elsewhere/warpbench/" \
    as_user XDG_CACHE_HOME="$work/home/elsewhere" "$work/prefix/bin/wb" list --help
}

students_get_no_answer_and_a_copy() {
  unpack students
  expect_nothing find prefix/share/warpbench/labs -iname 'solution*' -o -iname 'answer*' \
    -o -iname 'instructor*' -o -name right -o -name wrong -o -name tests
  expect_nothing find prefix -name new_lab -o -path '*/sim/tests' -o -path '*/sim/benchmark'
  expect 1 '^$' grep -rlE --include='*.'{cu,cuh,cpp,hpp,cl} '^ *//@@ begin' prefix

  expect 0 'Wrote 1 lab' wb release mine
  diff -r "$kit/labs/min_max/template" home/mine/labs/min_max/template
  expect_nothing find home/mine ! -perm -u+w
  test -x home/mine/wb
  expect 1 'For those in this folder, run ./wb.*not implemented' \
    as_user env -C mine "$work/prefix/bin/wb" check --step 1_atomic --on sim
}

debian_package_comes_and_goes() {
  local package=("$made"/instructors/*.deb)
  [[ -f ${package[0]} ]] || skip 'there is no dpkg-shlibdeps'
  expect 0 'g\+\+.*cmake.*libfmt-dev.*clang-19.*libc6' dpkg-deb --field "${package[0]}" Depends
  expect 0 'libcli11-dev.*bubblewrap' dpkg-deb --field "${package[0]}" Recommends
  expect 0 'Inst warpbench' apt-get --simulate --no-install-recommends install "${package[0]}"

  # The package's scripts call ldconfig. That root has no shell, and ours must stay as it is.
  mkdir -p root/var/lib/dpkg stand_ins
  ln -s "$(type -P true)" stand_ins/ldconfig
  local dpkg=(env PATH="$work/stand_ins:$PATH:/usr/sbin:/sbin" dpkg --root="$work/root" --log=dpkg.log
    --force-not-root --force-depends --force-script-chrootless)
  "${dpkg[@]}" --install "${package[0]}" 2>/dev/null
  expect 1 'race.cu:6: error: race' as_user "$work/root/usr/bin/wb" run race.cu --on sim
  "${dpkg[@]}" --remove warpbench
  test ! -e root/usr
}

# Takes options for the course's configuration. Its labs are what `wb new` starts from.
build_course() {
  cp -r "$here/course" course
  cp "$kit/tests/classic/programs/dataset_generator.cpp" course
  mkdir course/labs
  for lab in first second; do
    cp -r "$kit/cmake/new_lab" "course/labs/$lab"
    mv "course/labs/$lab/new_lab.hpp" "course/labs/$lab/$lab.hpp"
    find "course/labs/$lab" -type f -exec sed -i "s/new_lab/$lab/g" {} +
  done
  cmake -S course -B build "$@"
  cmake --build build
  cmake --build build --target datasets
  build/generator
  expect 0 output.raw find VectorAdd -type f

  local program=build/bin/second_solution case=course/datasets/second/257
  if [[ -x ${program}_sim ]]; then program+=_sim; fi # beside the one for the GPU
  expect 0 'is correct' "$program" -i "$case/input.raw" -e "$case/output.raw"
}

find_package_gives_labs() {
  unpack students
  build_course -DCMAKE_PREFIX_PATH="$work/prefix"
  expect 0 'ok +first / 1_kernel.*ok +second / 1_kernel' env WB_BUILD_DIR=build prefix/bin/wb check
  expect 2 'no project' env WB_BUILD_DIR=course prefix/bin/wb check
}

fetch_content_gives_labs_and_nothing_else() {
  command -v git >/dev/null || skip 'there is no git'
  copy_checkout repository
  cp -r "$kit/tests" repository
  git -C repository init --quiet --initial-branch=main
  git -C repository add .
  git -C repository -c user.name=test -c user.email= commit --quiet --message kit
  build_course -DKIT_URL="file://$work/repository" -DWB_BUILD_TESTS=ON

  expect_nothing find build/bin -type f ! -name 'first_*' ! -name 'second_*'
  expect_nothing find build/_deps/wb-build -name labs -o -name tests -o -name '*_test*'
  cmake --install build --prefix installed
  expect 0 '^installed/bin/generator$' find installed -type f

  cmake --build build --target wb_cli
  expect 0 'passed, 0 failed' build/bin/wb check second
}

"$3"

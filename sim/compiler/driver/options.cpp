#include "driver/options.hpp"

#include <algorithm>
#include <fstream>
#include <functional>
#include <iomanip>
#include <sstream>
#include <string_view>

namespace wb::simcc {

const char* const usage = R"(usage: wb-simcc [nvcc's flags] FILE...

Compiles and links CUDA programs for the simulator, as nvcc does for a GPU:

    wb-simcc add.cu -o add
    make NVCC=wb-simcc

  --no-checks   leave the checks out; the program runs several times faster
  -G            do not optimise kernels, so that gdb shows all their variables

Flags that only steer a GPU's code are accepted and ignored. Those that nvcc does not know go to the
host's compiler.
)";

namespace {

constexpr int newest_architecture = 90;
constexpr const char* per_thread_macro = "CUDA_API_PER_THREAD_DEFAULT_STREAM";

Words split(const std::string& list) {
  Words words;
  std::string spaced = list;
  // A comma inside -Wl,... is the linker's.
  if (list.find("-Wl,") == std::string::npos) std::ranges::replace(spaced, ',', ' ');
  std::istringstream in(spaced);
  for (std::string word; in >> std::quoted(word);) words.push_back(word);
  return words;
}

bool names(std::string_view spellings, const std::string& word) {
  return (' ' + std::string(spellings) + ' ').find(' ' + word + ' ') != std::string::npos;
}

void add_host_flag(Options& options, const std::string& flag) {
  if (flag.starts_with("-Wl,")) return options.link_flags.push_back(flag);
  if (flag.starts_with("-l")) return options.inputs.push_back(flag);
  if (flag.starts_with("-std=")) return static_cast<void>(options.standard = flag.substr(5));
  if (flag == "-pthread" || flag == "-shared" || flag == "-pg") options.link_flags.push_back(flag);
  options.openmp |= flag == "-fopenmp";
  if (flag != "-fopenmp" && flag != "-shared") options.host_flags.push_back(flag);
}

// Of all that a program is built for, the newest that the simulator has.
void add_architectures(Options& options, const std::string& value) {
  for (std::size_t at = 0; (at = value.find('_', at)) != std::string::npos;) {
    const int number = std::atoi(value.c_str() + ++at);
    if (number != 0)
      options.architecture =
          std::max(options.architecture, std::clamp(number, 50, newest_architecture));
  }
}

struct Flag {
  std::string_view spellings;
  bool has_value;
  std::function<void(const std::string&)> apply;
};

std::vector<Flag> flags_of(Options& o, Words& rest) {
  const auto ignore = [](const std::string&) {};
  const auto set = [](auto& field, auto value) {
    return [&field, value](const std::string&) { field = value; };
  };
  const auto store = [](std::string& field) {
    return [&field](const std::string& value) { field = value; };
  };
  const auto pass = [](Words& words, const char* flag) {
    return [&words, flag](const std::string& value) { words = words + Words{flag, value}; };
  };
  return {
      {"-c --compile -dw --device-w", false, set(o.goal, Goal::objects)},
      {"-dc --device-c", false, [&](auto&) { o.goal = Goal::objects, o.relocatable = true; }},
      {"-dlink --device-link", false, set(o.goal, Goal::device_link)},
      {"-lib --lib", false, set(o.goal, Goal::library)},
      {"-run --run", false, set(o.goal, Goal::run)},
      {"-E --preprocess", false, set(o.goal, Goal::preprocess)},
      {"-M --generate-dependencies", false,
       [&](auto&) { o.goal = Goal::dependencies, o.dependency_flags.emplace_back("-M"); }},
      {"-MM --generate-nonsystem-dependencies", false,
       [&](auto&) { o.goal = Goal::dependencies, o.dependency_flags.emplace_back("-MM"); }},
      {"-MD -MMD -MP", false, [&](auto& flag) { o.dependency_flags.push_back(flag); }},
      {"-MF --dependency-output", true, pass(o.dependency_flags, "-MF")},
      {"-MT --dependency-target-name", true, pass(o.dependency_flags, "-MT")},
      {"-V --version", false, set(o.goal, Goal::version)},
      {"-h --help", false, set(o.goal, Goal::help)},
      {"-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -optix-ir --optix-ir", false,
       [](auto& flag) {
         refuse(flag + " asks for a GPU's code, which the simulator has none of");
       }},
      {"-o --output-file", true, store(o.output)},
      {"-x --x", true, store(o.language)},
      {"-std --std", true, store(o.standard)},
      {"--target", true, store(o.target)},
      {"-ccbin --compiler-bindir", true, store(o.host_compiler)},
      {"-I --include-path", true,
       [&](auto& folder) {
         // The toolkit's own headers would replace the simulator's.
         if (!std::filesystem::exists(folder + "/crt/host_defines.h") ||
             std::filesystem::equivalent(folder, "/usr/include"))
           o.preprocessor.push_back("-I" + folder);
       }},
      {"-isystem --system-include", true, pass(o.preprocessor, "-isystem")},
      {"-idirafter", true, pass(o.preprocessor, "-idirafter")},
      {"-iquote", true, pass(o.preprocessor, "-iquote")},
      {"-include --pre-include", true, pass(o.preprocessor, "-include")},
      {"-D --define-macro", true, pass(o.preprocessor, "-D")},
      {"-U --undefine-macro", true, pass(o.preprocessor, "-U")},
      {"-L --library-path", true, pass(o.link_flags, "-L")},
      {"-l --library", true,
       [&](auto& list) {
         for (const std::string& name : split(list)) o.inputs.push_back("-l" + name);
       }},
      {"-Xcompiler --compiler-options", true,
       [&](auto& list) {
         for (const std::string& flag : split(list)) add_host_flag(o, flag);
       }},
      {"-Xlinker --linker-options", true,
       [&](auto& list) { o.link_flags.push_back("-Wl," + list); }},
      {"-run-args --run-args", true, [&](auto& list) { o.run_arguments = split(list); }},
      {"-optf --options-file", true,
       [&](auto& path) {
         std::ifstream file(path);
         if (!file) refuse("cannot read " + path);
         Words words;
         for (std::string word; file >> std::quoted(word);) words.push_back(word);
         rest = words + rest;
       }},
      {"-arch --gpu-architecture -gencode --generate-code", true,
       [&](auto& value) { add_architectures(o, value); }},
      {"-O --optimize", true, [&](auto& level) { o.optimises = level != "0"; }},
      {"-g --debug", false, set(o.debugs_host, true)},
      {"-G --device-debug", false, set(o.debugs_device, true)},
      {"--no-checks", false, set(o.checks, false)},
      {"-use_fast_math --use_fast_math", false, set(o.fast_math, true)},
      {"-fmad --fmad", true, [&](auto& value) { o.fuses = value == "true"; }},
      {"-rdc --relocatable-device-code", true,
       [&](auto& value) { o.relocatable = value == "true"; }},
      {"-maxrregcount --maxrregcount", true,
       [&](auto& count) { o.most_registers = std::atoi(count.c_str()); }},
      {"-default-stream --default-stream", true,
       [&](auto& value) {
         if (!names("legacy null per-thread", value))
           refuse("--default-stream is legacy or per-thread, not " + value);
         if (value == "per-thread") o.preprocessor = o.preprocessor + Words{"-D", per_thread_macro};
       }},
      {"-w --disable-warnings", false, [&](auto&) { o.host_flags.emplace_back("-w"); }},
      {"-shared --shared", false, [&](auto&) { o.link_flags.emplace_back("-shared"); }},
      {"-code --gpu-code -Xptxas --ptxas-options -Xnvlink --nvlink-options -Xcudafe -Xfatbin "
       "-Xcicc "
       "-cudart --cudart -cudadevrt --cudadevrt -t --threads -m --machine -ftz --ftz -prec-div "
       "--prec-div -prec-sqrt --prec-sqrt -diag-suppress --diag-suppress -diag-warn --diag-warn "
       "-diag-error --diag-error --Werror -keep-dir --keep-dir -dopt --dopt -split-compile "
       "--split-compile --compress-mode --static-global-template-stub",
       true, ignore},
      {"-lineinfo --generate-line-info -m64 --m64 -extended-lambda --extended-lambda "
       "-expt-extended-lambda --expt-extended-lambda -expt-relaxed-constexpr "
       "--expt-relaxed-constexpr -Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets "
       "-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler -forward-unknown-opts "
       "--forward-unknown-opts -forward-unknown-to-host-linker -keep --keep -save-temps "
       "--save-temps -res-usage --resource-usage -src-in-ptx --source-in-ptx -restrict --restrict "
       "-dlto --dlto -link --link -v --verbose -allow-unsupported-compiler "
       "--allow-unsupported-compiler -extra-device-vectorization --extra-device-vectorization "
       "--display-error-number --use-local-env",
       false, ignore},
  };
}

}  // namespace

Options parse_options(Words words) {
  Options options;
  const std::vector<Flag> flags = flags_of(options, words);
  const auto find = [&](const std::string& name) {
    const auto flag = std::ranges::find_if(
        flags, [&](const Flag& known) { return names(known.spellings, name); });
    return flag == flags.end() ? nullptr : &*flag;
  };
  const auto take = [&] {
    std::string word = words.front();
    words.erase(words.begin());
    return word;
  };
  while (!words.empty()) {
    const std::string word = take();
    const std::size_t equals = word.find('=');
    if (!word.starts_with('-')) {
      options.inputs.push_back(word);
    } else if (word == "-Werror" && !words.empty() &&
               names("all-warnings cross-execution-space-call reorder deprecated-declarations",
                     words.front())) {
      take();
    } else if (const Flag* flag = find(word); flag != nullptr && word != "-O") {
      if (flag->has_value && words.empty()) refuse(word + " needs a value");
      flag->apply(flag->has_value ? take() : word);
    } else if ((flag = find(word.substr(0, equals))) != nullptr && equals != std::string::npos) {
      flag->apply(word.substr(equals + 1));
    } else if (names("-I -D -U -L -l -O -o -t", word.substr(0, 2))) {
      find(word.substr(0, 2))->apply(word.substr(2));
    } else if (word.starts_with("-idirafter") || word.starts_with("-isystem")) {
      options.preprocessor.push_back(word);
    } else if (word.starts_with("--")) {
      refuse("unknown option " + word);
    } else {
      add_host_flag(options, word);
    }
  }
  if (options.architecture == 0) options.architecture = newest_architecture;
  options.streams_per_thread = std::ranges::any_of(
      options.preprocessor, [](const auto& word) { return word.starts_with(per_thread_macro); });
  return options;
}

}  // namespace wb::simcc

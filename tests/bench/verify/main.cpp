// Runs `statewick-cli verify` beside SPIN on one model, and on charts as designers write them. Each run is a
// process of its own.
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace statewick::bench {
namespace {

constexpr int timedSearches = 5;

struct Contender {
    const char* name;
    std::vector<std::string> command;
    /// What it prints only if it has searched the whole model, and found no flaw.
    std::vector<std::string> evidence;
    std::vector<double> seconds = {};
    double peakBytes = 0;

    double medianSeconds() {
        std::ranges::sort(seconds);
        return seconds[seconds.size() / 2];
    }
};

double secondsOf(const timeval& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

/// Gives what it printed, or nothing if it crashed.
std::optional<std::string> runProcess(std::vector<std::string> command, rusage& usage) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        return std::nullopt;
    }
    const pid_t child = fork();
    if (child == 0) {
        std::vector<char*> arguments(command.size() + 1);
        std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
        dup2(ends[1], STDOUT_FILENO);
        execv(arguments[0], arguments.data());
        _exit(1);
    }
    close(ends[1]);
    std::string printed;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(ends[0], buffer.data(), buffer.size())) > 0;) {
        printed.append(buffer.data(), static_cast<std::size_t>(count));
    }
    close(ends[0]);
    int status = 1;
    return wait4(child, &status, 0, &usage) == child && WIFEXITED(status) ? std::optional(printed)
                                                                          : std::nullopt;
}

bool runOnce(Contender& contender) {
    rusage usage{};
    const std::string printed = runProcess(contender.command, usage).value_or("");
    for (const std::string& part : contender.evidence) {
        if (printed.find(part) == std::string::npos) {
            fmt::print(stderr, "{} did not print {}\n{}", contender.name, part, printed);
            return false;
        }
    }
    contender.seconds.push_back(secondsOf(usage.ru_utime) + secondsOf(usage.ru_stime));
    contender.peakBytes = std::max(contender.peakBytes, 1024.0 * static_cast<double>(usage.ru_maxrss));
    return true;
}

bool compare(const std::string& cli, const std::string& chart) {
    // SPIN counts the first state as a transition.
    const std::vector<std::string> spinEvidence{"errors: 0", " 2916000 states, stored",
                                                " 8650981 transitions"};
    std::vector<Contender> contenders{
        {"Statewick", {cli, "verify", chart, "--json"}, {R"("verdict":"proven")"}},
        // Only the exact search can find these warnings.
        {"Statewick, made to visit every state",
         {cli, "verify", chart, "--json", "--guard-gaps"},
         {R"("verdict":"proven","states":2916000,)", R"("edges":8650980,"depth":321)"}},
        {"SPIN, depth first", {"./pan-depth", "-m3000000", "-w22"}, spinEvidence},
        {"SPIN, breadth first", {"./pan-breadth", "-w22"}, spinEvidence}};
    for (int round = 0; round < timedSearches; ++round) {
        if (!std::ranges::all_of(contenders, runOnce)) {
            return false;
        }
    }
    const double bestOfSpin = std::min(contenders[2].medianSeconds(), contenders[3].medianSeconds());
    fmt::print("| On one thread | Seconds | Speed against the faster SPIN | Peak MB |\n|---|--:|--:|--:|\n");
    for (Contender& contender : contenders) {
        const double seconds = contender.medianSeconds();
        fmt::print("| {} | {:.2f} | {:.1f} | {:.0f} |\n", contender.name, seconds, bestOfSpin / seconds,
                   contender.peakBytes / 1e6);
    }
    return true;
}

/// Prints a row for the charts in a folder that have a planted freeze, or for the others.
void survey(const std::string& cli, const std::filesystem::path& folder, bool wantsFrozen) {
    constexpr double quickSeconds = 2;
    std::map<std::string, int> quick;
    std::vector<double> seconds;
    double peakBytes = 0;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
        const std::string path = entry.path().string();
        if (!path.ends_with(".fsm.json") || path.ends_with(".frozen.fsm.json") != wantsFrozen) {
            continue;
        }
        rusage usage{};
        const std::string printed = runProcess({cli, "verify", path, "--json"}, usage).value_or("");
        seconds.push_back(secondsOf(usage.ru_utime) + secondsOf(usage.ru_stime));
        peakBytes = std::max(peakBytes, 1024.0 * static_cast<double>(usage.ru_maxrss));
        for (const char* verdict : {"proven", "violated"}) {
            const bool isIt = printed.starts_with(fmt::format(R"({{"verdict":"{}")", verdict));
            quick[verdict] += isIt && seconds.back() <= quickSeconds ? 1 : 0;
        }
    }
    std::ranges::sort(seconds);
    fmt::print("| {}{} | {} | {} | {} | {:.2f} | {:.2f} | {:.0f} |\n", folder.filename().string(),
               wantsFrozen ? ", frozen" : "", seconds.size(), quick["proven"], quick["violated"],
               seconds[seconds.size() / 2], seconds.back(), peakBytes / 1e6);
}

void surveyAll(const std::string& cli, const std::filesystem::path& source) {
    fmt::print("\n| | Charts | Proven within 2 s | Violated within 2 s | Median s | Longest s | Peak MB "
               "|\n|---|--:|--:|--:|--:|--:|--:|\n");
    survey(cli, source / "resources/examples", false);
    survey(cli, source / "tests/fixtures/verdicts", false);
    survey(cli, source / "tests/fixtures/designs", false);
    survey(cli, source / "tests/fixtures/designs", true);
}

} // namespace
} // namespace statewick::bench

int main(int count, char** arguments) {
    if (count != 3) {
        std::fputs("usage, in the folder of pan-depth and pan-breadth: verify-bench STATEWICK-CLI SOURCE\n",
                   stderr);
        return 2;
    }
    if (!statewick::bench::compare(arguments[1],
                                   std::string(arguments[2]) + "/tests/bench/verify/counters.fsm.json")) {
        return 1;
    }
    statewick::bench::surveyAll(arguments[1], arguments[2]);
    return 0;
}

// Runs `statewick-cli verify` and SPIN's two searches on one model, each as a process of its own.
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace statewick::bench {
namespace {

constexpr double stateCount = 2'916'000;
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

/// Gives what it printed, or nothing if it failed.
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
    return wait4(child, &status, 0, &usage) == child && status == 0 ? std::optional(printed) : std::nullopt;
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
        {"Statewick",
         {cli, "verify", chart, "--json"},
         {R"("verdict":"proven","states":2916000,)", R"("edges":8650980,"depth":321)"}},
        {"SPIN, depth first", {"./pan-depth", "-m3000000", "-w22"}, spinEvidence},
        {"SPIN, breadth first", {"./pan-breadth", "-w22"}, spinEvidence}};
    for (int round = 0; round < timedSearches; ++round) {
        if (!std::ranges::all_of(contenders, runOnce)) {
            return false;
        }
    }
    const double bestOfSpin = std::min(contenders[1].medianSeconds(), contenders[2].medianSeconds());
    fmt::print("| | Seconds | States a second | Speed against the faster SPIN | Bytes a state "
               "|\n|---|--:|--:|--:|--:|\n");
    for (Contender& contender : contenders) {
        const double seconds = contender.medianSeconds();
        fmt::print("| {} | {:.2f} | {:.0f} | {:.1f} | {:.0f} |\n", contender.name, seconds,
                   stateCount / seconds, bestOfSpin / seconds, contender.peakBytes / stateCount);
    }
    return true;
}

} // namespace
} // namespace statewick::bench

int main(int count, char** arguments) {
    if (count != 3) {
        std::fputs("usage, in the folder of pan-depth and pan-breadth: verify-bench STATEWICK-CLI CHART\n",
                   stderr);
        return 2;
    }
    return statewick::bench::compare(arguments[1], arguments[2]) ? 0 : 1;
}

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/debug/scenario_words.h"
#include "core/expr/lexer.h"
#include "core/expr/suggest.h"
#include "core/files/read_file.h"
#include "core/link/game_hub.h"
#include "core/scenario/scenario_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

namespace statewick::cli {
namespace {

volatile std::sig_atomic_t isInterrupted = 0;

/// A game must not choose where a file goes, so only the plain letters of its chart's name count.
std::string fileStemFor(std::string_view chartName) {
    constexpr std::size_t longest = 40;
    std::string stem;
    std::ranges::copy_if(chartName.substr(0, longest), std::back_inserter(stem), [](char letter) {
        return isDigit(letter) || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
    });
    return stem.empty() ? "machine" : lowerCaseAscii(stem);
}

bool playsWithoutAFailure(const std::shared_ptr<const Program>& program, std::string_view recording) {
    bool hasFailed = false;
    Simulation simulation(program);
    // A game must not keep the listener busy, and a recording is far shorter than this.
    std::int64_t microstepsLeft = 1'000'000;
    simulation.tracker().onStop = [&](const Stop&) { return hasFailed || --microstepsLeft < 0; };
    ScenarioRunner runner(simulation, {}, {.failed = [&hasFailed](const Error&) { hasFailed = true; }});
    return !runner.runAll(recording) && !hasFailed && microstepsLeft >= 0;
}

/// A fault may come before the machine is recorded. Its recording must not pass as a test then.
std::string withItsFault(const LinkedMachine& machine, std::string_view recording) {
    std::string text(recording);
    if (playsWithoutAFailure(machine.chart->program, text)) {
        text += "# What led to this was not recorded.\nfault " + toLiteral(Value(machine.fault)) + '\n';
    }
    return text;
}

class FaultCollector : public GameHub::Listener {
public:
    explicit FaultCollector(const ListenOptions& options) : m_options(options) {}

    ExitStatus status() const { return m_status; }
    bool hasMetAGame() const { return m_hasMetAGame; }
    bool hasSeenAMachine() const { return m_hasSeenAMachine; }

    void tell(const char* event, Json::Object members, const std::string& sentence) const {
        members.insert(members.begin(), {"event", event});
        m_options.json ? printJsonLine(std::move(members)) : print(sentence + '\n');
        flushOutput();
    }

private:
    void greeted(LinkedGame& game) override {
        m_hasMetAGame = true;
        game.recordAll(true);
        tell("linked", {{"game", game.name()}}, fmt::format("{} is linked.", quote(game.name())));
    }

    void left(LinkedGame& game, const std::string& trouble) override {
        m_hasSeenAMachine = m_hasSeenAMachine || game.hasToldOfAMachine();
        const std::string who = game.name().empty() ? "A program" : quote(game.name());
        const std::string sentence =
            trouble.empty() ? who + " has gone." : fmt::format("{} was turned away: {}.", who, trouble);
        // One that is turned away dials again every second.
        if (game.isGreeted() || std::exchange(m_lastRefusal, sentence) != sentence) {
            tell("left", {{"game", game.name()}, {"trouble", trouble.empty() ? Json() : trouble}}, sentence);
        }
    }

    void faulted(LinkedGame& game, int number, std::string_view recording) override {
        const LinkedMachine& machine = *game.find(number);
        m_status = std::max(m_status, ExitStatus::Findings);
        const std::string path =
            !recording.empty() && m_written < m_options.mostRecordings ? write(machine, recording) : "";
        tell("fault",
             {{"game", game.name()},
              {"machine", machine.name},
              {"chart", machine.definition().name},
              {"message", machine.fault},
              {"recording", path.empty() ? Json() : path}},
             fmt::format("{}{}: fault: {}", path.empty() ? "" : path + ": ", machine.name, machine.fault));
    }

    /// The first name of this kind that no file has.
    std::string freePath(const LinkedMachine& machine, const char* ending) const {
        for (int number = 1;; ++number) {
            const std::filesystem::path path =
                toPath(m_options.folder) /
                fmt::format("{}-{}{}", fileStemFor(machine.definition().name), number, ending);
            if (std::error_code ignored;
                !std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) {
                return fromPath(path.lexically_normal());
            }
        }
    }

    bool writeNew(const std::string& path, const std::string& bytes) {
        const auto written = writeOutput({.path = path, .bytes = bytes, .followsLinks = false});
        if (!written) {
            printError(written.error().error);
            m_status = ExitStatus::Unusable;
        }
        return static_cast<bool>(written);
    }

    /// With the export that the game ran, so that it plays wherever it is taken. Returns its path, if it was
    /// written.
    std::string write(const LinkedMachine& machine, std::string_view recording) {
        ++m_written;
        const std::string& exportText = machine.chart->exportText;
        if (const std::string path = freePath(machine, ".export.json");
            !m_exports.contains(exportText) && writeNew(path, exportText)) {
            m_exports[exportText] = fromPath(toPath(path).filename());
        }
        const std::string path = freePath(machine, ".scenario");
        const bool isWritten = m_exports.contains(exportText) &&
                               writeNew(path, fmt::format("# {}: {}\n{}{}", machine.name, machine.fault,
                                                          chartLineFor(m_exports[exportText]),
                                                          withItsFault(machine, recording)));
        return isWritten ? path : "";
    }

    const ListenOptions& m_options;
    ExitStatus m_status = ExitStatus::Fine;
    bool m_hasMetAGame = false;
    bool m_hasSeenAMachine = false;
    int m_written = 0;
    /// The name of the file that holds each.
    std::map<std::string, std::string> m_exports;
    std::string m_lastRefusal;
};

} // namespace

ExitStatus listenCommand(const ListenOptions& options) {
    std::error_code failure;
    std::filesystem::create_directories(toPath(options.folder), failure);
    if (failure) {
        printError({fmt::format("this folder cannot be made: {}; name another", failure.message()),
                    {},
                    options.folder});
        return ExitStatus::Unusable;
    }
    FaultCollector collector(options);
    const std::string token = options.token.empty() && options.isOpenToNetwork ? makeToken() : options.token;
    const Result<std::unique_ptr<GameHub>> hub =
        GameHub::listen({options.port, options.isOpenToNetwork, token}, collector);
    if (!hub) {
        std::fprintf(stderr, "statewick-cli: error: %s\n", hub.error().message.c_str());
        return ExitStatus::Unusable;
    }
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) { isInterrupted = 1; });
    }
    // One that the user gave is a secret of theirs, and a build server keeps its log.
    const bool showsToken = token != options.token;
    collector.tell("listening", {{"port", int{(*hub)->port()}}, {"token", showsToken ? token : Json()}},
                   fmt::format("Listening on port {}{}. Ctrl+C stops.", (*hub)->port(),
                               showsToken ? ", for the token " + token : ""));
    while (isInterrupted == 0 &&
           !(options.stopsAfterAGame && collector.hasMetAGame() && (*hub)->games().empty())) {
        (*hub)->poll(std::chrono::milliseconds(100));
    }
    if (isInterrupted == 0 && !collector.hasSeenAMachine()) {
        std::fputs(
            "statewick-cli: error: the game went before it told of any machine, so nothing was checked; "
            "let it run for a second after it turns its link on\n",
            stderr);
        return ExitStatus::Unusable;
    }
    return collector.status();
}

} // namespace statewick::cli

#include "tests/link/both_ends.h"

#include "core/base/text.h"
#include "core/debug/debug_session.h"
#include "core/link/followed_run.h"
#include "core/runtime/link/link.h"

namespace statewick::test {
namespace {

/// Plays the watched machine in a session, as the window would.
class Follower : public LinkedGame::Listener {
public:
    bool hasParted = false;

private:
    void recorded(LinkedGame& game, std::string_view lines, bool isWhole) override {
        const FollowedRun::Update update = m_run.read(game.find(game.watched())->chart, lines, isWhole);
        if (update.isAfresh) {
            m_session.emplace(m_run.program());
        } else if (update.isEdited) {
            m_session->followEdit(m_run.program());
        }
        m_session->extend(update.inputs, Session::StopAt::FirstHit);
        hasParted = hasParted || update.hasParted;
    }

    FollowedRun m_run;
    std::optional<DebugSession> m_session;
};

struct Wire {
    std::string toGame;
    std::string toEditor;
};

class WireTransport : public LinkTransport {
public:
    explicit WireTransport(Wire& wire) : m_wire(wire) {}

private:
    void open() override {}
    std::optional<std::string> read() override { return std::exchange(m_wire.toGame, {}); }
    std::size_t write(std::string_view bytes) override {
        m_wire.toEditor += bytes;
        return bytes.size();
    }
    void close() override {}

    Wire& m_wire;
};

} // namespace

std::string feedTheEditor(const std::string& exportText, const std::string& lines) {
    Follower follower;
    LinkedGame game({}, follower, [](std::string_view) {});
    game.take(R"({"type":"hello","version":1})");
    game.take(toText(Json::Object{{"type", "chart"}, {"chart", 1}, {"export", exportText}}));
    game.watch(1);
    for (const std::string& line : split(trimmed(lines), '\n')) {
        if (std::optional<std::string> complaint = game.take(line)) {
            return *complaint;
        }
    }
    return follower.hasParted ? "it has parted" : "";
}

std::string feedAGame(const std::string& exportText, const std::string& lines) {
    const std::shared_ptr<const Program> program = *loadProgram(exportText);
    HostFunctions host;
    for (const Definition::HostFunction& function : program->definition().host) {
        function.result ? host.query(function.name, [](HostFunctions::Arguments) { return 999.0; })
                        : host.command(function.name, [](HostFunctions::Arguments) {});
    }
    Wire wire;
    EditorLink link(std::make_unique<WireTransport>(wire), {});
    const std::unique_ptr<GameMachine> machine = std::move(*GameMachine::create(program, host));
    machine->onFault([](const Fault&) {});
    machine->onWarning([](const std::string&) {});
    machine->start();
    Follower follower;
    LinkedGame game({}, follower, [&wire](std::string_view bytes) { wire.toGame += bytes; });
    link.poll();
    game.take(trimmed(std::exchange(wire.toEditor, {})));
    game.watch(1);
    for (const std::string& line : split(trimmed(lines), '\n')) {
        wire.toGame += line + '\n';
        for (int frame = 0; frame < 2; ++frame) {
            link.poll();
            machine->advance(150);
        }
        for (const std::string& sent : split(std::exchange(wire.toEditor, {}), '\n')) {
            if (std::optional<std::string> complaint = sent.empty() ? std::nullopt : game.take(sent)) {
                return *complaint;
            }
        }
        if (!link.isConnected()) {
            break;
        }
    }
    return follower.hasParted ? "it has parted" : "";
}

} // namespace statewick::test

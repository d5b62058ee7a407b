#include "tests/editor/support/game_rig.h"

#include "core/check/machine_file.h"
#include "core/runtime/definition/engine_json.h"
#include "editor/widgets/stored_preferences.h"
#include "tests/support/charts.h"

#include <QDir>
#include <QTest>

namespace statewick::test {
namespace {

constexpr int gamePatience = 30'000;

} // namespace

Dungeon::Dungeon(const std::string& exportText, int port, bool canPause)
    : program(*loadProgram(exportText)),
      link({.name = "Dungeon",
            .port = static_cast<std::uint16_t>(port),
            .onPause = canPause ? [](bool) {} : std::function<void(bool)>()}),
      m_canPause(canPause) {
    QObject::connect(&m_frames, &QTimer::timeout, [this] { playFrame(); });
    m_frames.start(8);
}

Dungeon::Enemy& Dungeon::add(const std::string& name, double distance) {
    using Arguments = HostFunctions::Arguments;
    Enemy& enemy = enemies.emplace_back(Enemy{distance});
    HostFunctions host;
    for (const char* command : {"wander", "retreat", "anim", "despawn"}) {
        host.command(command, [](Arguments) {});
    }
    host.query("distance", [&enemy](Arguments) { return enemy.distance; });
    host.command("approach", [&enemy](Arguments) { enemy.distance = std::max(32.0, enemy.distance - 2); });
    host.command("strike", [&enemy](Arguments) { ++enemy.strikes; });
    enemy.machine = std::move(*GameMachine::create(program, host, name));
    enemy.machine->onFault([](const Fault&) {});
    enemy.machine->onWarning([](const std::string&) {});
    enemy.machine->start();
    return enemy;
}

void Dungeon::playFrame() {
    link.poll();
    for (int frame = 0; frame < framesAtOnce && !(m_canPause && link.isPaused()); ++frame) {
        std::ranges::for_each(enemies, [](const Enemy& enemy) { enemy.machine->advance(16); });
    }
}

GameRig::GameRig(bool opensChart) : EditorWindow(Start::AtStartPage) {
    QDir().mkpath(scratchPath("charts"));
    QFile::copy(QString::fromStdString(sourcePath("tests/link/enemy.fsm.json")), chartPath());
    if (opensChart) {
        window().openFile(chartPath());
        problemCodes();
    }
    pressToolButton("game");
}

GameRig::~GameRig() {
    storedPreferences().remove("game");
}

std::string GameRig::exportText() const {
    return writeEngineJson(*loadMachineFile(chartPath().toStdString())->definition);
}

bool GameRig::lists(const QString& rowPart) {
    return QTest::qWaitFor(
        [&] {
            return find("The game's machines") && !rowsOf("The game's machines").filter(rowPart).isEmpty();
        },
        gamePatience);
}

bool GameRig::watch(const QString& title) {
    if (!lists(title)) {
        return false;
    }
    clickRow("The game's machines", title);
    return QTest::qWaitFor(
        [&] {
            return window().currentFile() && simulator().watched() && simulator().watched()->title() == title;
        },
        gamePatience);
}

void GameRig::tune(const QString& shownValue, const QString& value) {
    shortcut(Qt::Key_0, Qt::AltModifier);
    clickRow("Tuning", shownValue);
    typeText(&window(), value);
    shortcut(Qt::Key_Return, {});
    shortcut(Qt::Key_5, Qt::AltModifier);
}

} // namespace statewick::test

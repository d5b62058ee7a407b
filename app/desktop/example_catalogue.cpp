#include "app/desktop/example_catalogue.h"

#include <QCoreApplication>
#include <QDir>
#include <QMenu>

namespace statewick {
namespace {

class ExampleCatalogue {
    Q_DECLARE_TR_FUNCTIONS(ExampleCatalogue)

public:
    /// Each path is only a file's name.
    static std::vector<GameSystem> systems() {
        return {{tr("Turn-based combat"),
                 tr("Action points, ordered branches and paced turns"),
                 {{"combat.world.json", tr("Combat world"), tr("Play a hero against three")},
                  {"hero.fsm.json", tr("Hero"), tr("Spends action points")},
                  {"monster.fsm.json", tr("Monster"), tr("One chart, three foes")},
                  {"referee.fsm.json", tr("Referee"), tr("Passes the turn round")},
                  {"fighter.fsm.json", tr("Fighter"), tr("Declarations to share")},
                  {"mob.fsm.json", tr("Mob"), tr("A foe to test alone")},
                  {"turns.fsm.json", tr("Turns"), tr("A turn loop to test alone")}}},
                {tr("A quest giver"),
                 tr("Dialogue, vetoes and goals"),
                 {{"quest-giver.fsm.json", tr("Quest giver"), tr("A line for each state")},
                  {"storyteller.fsm.json", tr("Storyteller"), tr("A list of lines, and a veto")},
                  {"raft.fsm.json", tr("Raft"), tr("Two ways to one goal")},
                  {"shopkeeper.fsm.json", tr("Shopkeeper"), tr("Choices, translated lines")}}},
                {tr("A farm task"),
                 tr("A leaf of a behaviour tree, which succeeds or fails"),
                 {{"chop-wood.fsm.json", tr("Chop wood"), tr("Tasks, one event a frame")},
                  {"fishing.fsm.json", tr("Fishing"), tr("The first guard wins")}}},
                {tr("Creatures on a grid"),
                 tr("Templates that tick, compete and die"),
                 {{"meadow.world.json", tr("Meadow world"), tr("A race for one berry")},
                  {"creature.fsm.json", tr("Creature"), tr("Acts on every tick")},
                  {"pickup.fsm.json", tr("Pickup"), tr("Grants the first claim")},
                  {"senses.fsm.json", tr("Senses"), tr("Declarations to share")}}},
                {tr("Robots that only talk"),
                 tr("Conversations with a partner that may vanish"),
                 {{"depot.world.json", tr("Depot world"), tr("Job, dock and transfer")},
                  {"robot.fsm.json", tr("Robot"), tr("Two levels of states")},
                  {"antenna.fsm.json", tr("Antenna"), tr("Serves one robot at a time")}}},
                {tr("Guards and bosses"),
                 tr("Doing two things at once, and being interrupted"),
                 {{"guard.fsm.json", tr("Guard"), tr("Regions, history, push-down")},
                  {"boss.fsm.json", tr("Boss"), tr("Interrupts, weighted choice")},
                  {"sentry.fsm.json", tr("Sentry"), tr("Tasks, cooldowns, three ranks")},
                  {"strike.fsm.json", tr("Strike"), tr("One blow, included twice")}}},
                {tr("Balancing"),
                 tr("How often, and how long, over thousands of runs"),
                 {{"duel.balance.json", tr("Duel"), tr("The sentry against a player")},
                  {"duellist.fsm.json", tr("Duellist"), tr("Stands in for the game")}}}};
    }
};

} // namespace

std::vector<GameSystem> gameSystems() {
    const QDir folder(examplesFolder());
    std::vector<GameSystem> systems = ExampleCatalogue::systems();
    for (GameSystem& system : systems) {
        std::erase_if(system.examples, [&](const Example& example) { return !folder.exists(example.path); });
        for (Example& example : system.examples) {
            example.path = folder.filePath(example.path);
        }
    }
    std::erase_if(systems, [](const GameSystem& system) { return system.examples.empty(); });
    return systems;
}

void addExampleMenus(QMenu& menu, const std::function<void(const QString&)>& open) {
    for (const GameSystem& system : gameSystems()) {
        QMenu* submenu = menu.addMenu(system.title);
        for (const Example& example : system.examples) {
            submenu->addAction(example.title, submenu, [open, path = example.path] { open(path); });
        }
    }
}

bool isAnExample(const std::string& path) {
    const QString folder = QFileInfo(QString::fromStdString(path)).canonicalPath();
    return !folder.isEmpty() && folder == QFileInfo(examplesFolder()).canonicalFilePath();
}

QString examplesFolder() {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/statewick/examples");
}

} // namespace statewick

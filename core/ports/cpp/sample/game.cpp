// A tiny game. Run it in a folder that holds the exports quest-giver.json and chop-wood.json.
#include <statewick/game_machine.h>
#include <statewick/search/planner.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

namespace {

using statewick::GameMachine;
using statewick::HostFunctions;

constexpr double frameSeconds = 1.0 / 60;

template <class T>
T orQuit(statewick::Result<T> result, const std::string& path) {
    if (!result) {
        std::cerr << result.error().in(path).toString() << '\n';
        std::exit(EXIT_FAILURE);
    }
    return std::move(*result);
}

std::unique_ptr<GameMachine> machineFrom(const std::string& path, const HostFunctions& host) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return orQuit(GameMachine::create(orQuit(statewick::loadProgram(bytes.str()), path), host), path);
}

void talkToTheQuestGiver() {
    HostFunctions host;
    host.command("say", [](HostFunctions::Arguments arguments) {
        std::cout << "Giver: " << arguments[0].text() << '\n';
    });
    const std::unique_ptr<GameMachine> giver = machineFrom("quest-giver.json", host);
    giver->onEnter("ty", [&giver](const GameMachine::Change& change) {
        std::cout << "You get " << *giver->data(change.state)->find("reward")->toInt() << " gold.\n";
    });
    giver->start();
    for (const char* event : {"query", "query", "query", "received", "query"}) {
        giver->send(event);
    }
}

class Woodcutter {
public:
    Woodcutter() {
        HostFunctions host;
        host.query("distanceSquared", [this](HostFunctions::Arguments) { return m_distance * m_distance; });
        host.task("moveToTree",
                  [this](statewick::Task task, HostFunctions::Arguments) { moveToTree(std::move(task)); });
        host.task("chopWood",
                  [this](statewick::Task task, HostFunctions::Arguments) { chopWood(std::move(task)); });
        m_task = machineFrom("chop-wood.json", host);
    }

    GameMachine& task() { return *m_task; }

    void update() {
        if (m_walk.isRunning() && --m_distance == 10) {
            m_walk.succeed();
        }
        if (m_swing.isRunning() && --m_framesLeft == 0) {
            land();
        }
        m_task->advanceSeconds(frameSeconds);
        m_task->step();
    }

private:
    void moveToTree(statewick::Task walk) {
        std::cout << "The woodcutter walks to the tree.\n";
        m_walk = std::move(walk);
    }

    void chopWood(statewick::Task swing) {
        std::cout << "Chop, at " << m_task->now() << " ms.\n";
        m_swing = std::move(swing);
        m_swing.onCancel([] { std::cout << "The axe is put away.\n"; });
        m_framesLeft = 60;
    }

    /// The last blow fells the tree, and the chart then cancels the swing.
    void land() {
        if (--m_swingsLeft == 0) {
            m_task->send("TREE_CHOPPED_DOWN");
        } else {
            m_swing.succeed();
        }
    }

    int m_distance = 40;
    int m_swingsLeft = 3;
    int m_framesLeft = 0;
    statewick::Task m_walk;
    statewick::Task m_swing;
    std::unique_ptr<GameMachine> m_task;
};

void fellATree() {
    Woodcutter woodcutter;
    woodcutter.task().start();
    woodcutter.task().send("TASK_STARTED");
    while (woodcutter.task().status() == statewick::Status::Running) {
        woodcutter.update();
    }
    std::cout << "The task ends in " << statewick::wordFor(woodcutter.task().status()) << ".\n";
}

void planAhead() {
    HostFunctions host;
    host.command("say", [](HostFunctions::Arguments) {});
    const std::unique_ptr<GameMachine> giver = machineFrom("quest-giver.json", host);
    giver->start();
    const statewick::Machine& machine = giver->machine();
    const statewick::Node goal =
        orQuit(statewick::goalNamed(machine.program().definition(), "ty1"), "the goal");
    std::cout << "To be thanked twice:";
    for (const statewick::PlayStep& step : statewick::findPlan(machine, goal).play.steps) {
        std::cout << ' ' << step.event;
    }
    std::cout << '\n';
}

} // namespace

int main() {
    talkToTheQuestGiver();
    fellATree();
    planAhead();
}

// The game of crowd.mjs. With STATEWICK_PACED set, it plays 60 frames a second.
#include "core/runtime/link/tcp_link.h"

#include <deque>
#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

namespace {

class CrowdEnemy {
public:
    CrowdEnemy(const std::shared_ptr<const statewick::Program>& program, int index)
        : m_index(index), m_away(200 + index % 200) {
        using Arguments = statewick::HostFunctions::Arguments;
        statewick::HostFunctions host;
        host.query("distance", [this](Arguments) { return m_away; });
        host.command("wander", [this](Arguments given) { m_away -= 0.05 * given[0].asInt(); });
        host.command("approach",
                     [this](Arguments given) { m_away = std::max(10.0, m_away - 0.1 * given[0].asInt()); });
        host.command("retreat", [this](Arguments given) { m_away += 0.1 * given[0].asInt(); });
        host.command("strike", [](Arguments) {}).command("anim", [](Arguments) {});
        host.command("despawn", [this](Arguments) { m_isGone = true; });
        m_machine = std::move(*statewick::GameMachine::create(program, host));
        m_machine->seed(index);
        m_machine->start();
    }

    void play(std::int64_t frame) {
        m_machine->advance(16);
        if (std::exchange(m_isGone, false)) {
            m_away = 200 + m_index % 200;
            m_machine->reset();
            m_machine->start();
        } else if (m_away < 30 && (frame + m_index) % 97 == 0) {
            m_machine->send("hit", {{"damage", 2}});
        }
    }

private:
    int m_index;
    double m_away;
    bool m_isGone = false;
    std::unique_ptr<statewick::GameMachine> m_machine;
};

} // namespace

int main() {
    using Clock = std::chrono::steady_clock;
    constexpr int count = 2000;
    constexpr int batch = 20;
    std::optional<statewick::TcpLink> link;
    if (const char* port = std::getenv("STATEWICK_PORT")) {
        link.emplace(statewick::LinkOptions{.port = static_cast<std::uint16_t>(std::stoi(port))});
    }
    std::stringstream exportText;
    exportText << std::ifstream("enemy.json").rdbuf();
    const std::shared_ptr<const statewick::Program> program = *statewick::loadProgram(exportText.str());
    std::deque<CrowdEnemy> enemies;
    for (int index = 0; index < count; ++index) {
        enemies.emplace_back(program, index);
    }
    const std::chrono::microseconds frameLength(std::getenv("STATEWICK_PACED") ? 16'667 : 0);
    for (std::int64_t frame = 0;;) {
        Clock::duration inMachines{};
        Clock::duration inPoll{};
        for (int left = batch; left > 0; --left, ++frame) {
            const Clock::time_point began = Clock::now();
            for (CrowdEnemy& enemy : enemies) {
                enemy.play(frame);
            }
            const Clock::time_point played = Clock::now();
            if (link) {
                link->poll();
            }
            inMachines += played - began;
            inPoll += Clock::now() - played;
            std::this_thread::sleep_until(began + frameLength);
        }
        constexpr std::chrono::microseconds unit(batch);
        std::cout << inMachines / unit << ' ' << inPoll / unit << std::endl;
    }
}

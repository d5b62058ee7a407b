// The game of games.mjs, but it counts allocations in place of bytes. With STATEWICK_PACED set, it plays 60
// frames a second.
#include "core/runtime/link/tcp_link.h"
#include "tests/bench/crowd/by_hand.h"
#include "tests/core/runtime/allocations.h"

#include <deque>
#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

namespace statewick::bench {
namespace {

class EnemyByChart {
public:
    EnemyByChart(EnemyBody& body, int index) {
        static const std::shared_ptr<const Program> program = [] {
            std::stringstream exportText;
            exportText << std::ifstream("enemy.json").rdbuf();
            return *loadProgram(exportText.str());
        }();
        using Arguments = HostFunctions::Arguments;
        HostFunctions host;
        host.query("distance", [&body](Arguments) { return body.away; });
        host.command("wander", [&body](Arguments given) { body.wander(given[0].asInt()); });
        host.command("approach", [&body](Arguments given) { body.approach(given[0].asInt()); });
        host.command("retreat", [&body](Arguments given) { body.retreat(given[0].asInt()); });
        host.command("strike", [](Arguments) {}).command("anim", [](Arguments) {});
        host.command("despawn", [&body](Arguments) { body.isGone = true; });
        m_machine = std::move(*GameMachine::create(program, host));
        m_machine->seed(index);
    }

    void restart() {
        m_machine->reset();
        m_machine->start();
    }
    void hit(int damage) { m_machine->send("hit", {{"damage", damage}}); }
    void advance(int dt) { m_machine->advance(dt); }

private:
    std::unique_ptr<GameMachine> m_machine;
};

template <class Brain>
class CrowdEnemy {
public:
    explicit CrowdEnemy(int index) : m_index(index), m_brain(m_body, index) { spawn(); }

    double away() const { return m_body.away; }

    void play(std::int64_t frame) {
        m_brain.advance(16);
        if (m_body.isGone) {
            spawn();
        } else if (m_body.away < 30 && (frame + m_index) % 97 == 0) {
            m_brain.hit(2);
        }
    }

private:
    void spawn() {
        m_body = {200.0 + m_index % 200};
        m_brain.restart();
    }

    int m_index;
    EnemyBody m_body;
    Brain m_brain;
};

template <class Brain>
[[noreturn]] void playForEver() {
    using Clock = std::chrono::steady_clock;
    constexpr int count = 2000;
    constexpr int batch = 20;
    std::optional<TcpLink> link;
    if (const char* port = std::getenv("STATEWICK_PORT")) {
        link.emplace(LinkOptions{.port = static_cast<std::uint16_t>(std::stoi(port))});
    }
    std::deque<CrowdEnemy<Brain>> enemies;
    for (int index = 0; index < count; ++index) {
        enemies.emplace_back(index);
    }
    const std::chrono::microseconds frameLength(std::getenv("STATEWICK_PACED") ? 16'667 : 0);
    for (std::int64_t frame = 0;;) {
        Clock::duration inMachines{};
        Clock::duration inPoll{};
        const std::size_t allocated = test::allocationCount();
        for (int left = batch; left > 0; --left, ++frame) {
            const Clock::time_point began = Clock::now();
            for (CrowdEnemy<Brain>& enemy : enemies) {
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
        double distances = 0;
        for (const CrowdEnemy<Brain>& enemy : enemies) {
            distances += enemy.away();
        }
        constexpr std::chrono::nanoseconds unit(batch);
        std::cout << inMachines / unit << ' ' << inPoll / unit << ' '
                  << (test::allocationCount() - allocated) / batch << ' '
                  << static_cast<std::int64_t>(distances * 1000) << std::endl;
    }
}

} // namespace
} // namespace statewick::bench

int main() {
    using namespace statewick::bench;
    std::getenv("STATEWICK_BY_HAND") ? playForEver<EnemyByHand>() : playForEver<EnemyByChart>();
}

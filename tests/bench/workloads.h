#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace statewick::bench {

/// `ring.fsm.json` and `npc.fsm.json`, which each peer spells in its own way.
enum class Workload { Ring, Npc };

/// In the order of their declaration. The ring has one event, 0.
enum NpcEvent { Pulse, Noise, See, Lose, Hit, Heal, Move, Rest };

inline std::vector<std::string> eventNames(Workload workload) {
    if (workload == Workload::Ring) {
        return {"next"};
    }
    return {"pulse", "noise", "see", "lose", "hit", "heal", "move", "rest"};
}

/// The charts' variables, for the peers.
struct Variables {
    int hp = 10;
    int ammo = 6;
    int alert = 0;
    int stamina = 8;
    int sum = 0;

    /// What each state of the NPC does on entry.
    void mix(int state) { sum = (sum * 31 + state) % 1000003; }
};

/// One started machine.
class Instance {
public:
    virtual ~Instance() = default;
    /// Returns once all are handled.
    virtual void feed(std::span<const std::uint8_t> events) = 0;
    virtual int checksum() const = 0;
};

struct Contender {
    std::string name;
    std::function<std::unique_ptr<Instance>()> start;
    bool isQt = false;
};

std::vector<Contender> statewickContenders(Workload workload);
Contender switchContender(Workload workload);
/// Qt's machines run from the event loop, which is pumped after each `batch` of events.
Contender stateMachineContender(Workload workload, int batch);
Contender scxmlContender(Workload workload, int batch);

// Each prints a table, and returns whether all results were right.
bool compareRuntimes(Workload workload);
bool measureLargeCharts();

} // namespace statewick::bench

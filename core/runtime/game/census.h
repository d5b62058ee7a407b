#pragma once

#include <mutex>
#include <string>
#include <vector>

namespace statewick {

class GameMachine;

/// Knows the machines that exist, for a reload and for the link.
class MachineCensus {
public:
    /// It is called under the census's lock, on the thread that uses the machine.
    class Listener {
    public:
        virtual ~Listener() = default;
        virtual void added(GameMachine& machine) = 0;
        virtual void removed(GameMachine& machine) = 0;
        virtual void faulted(GameMachine& machine, const std::string& message) = 0;
    };

    /// It is never destroyed, since a game's machines may outlive any other static object.
    static MachineCensus& get();

    void add(GameMachine& machine);
    void remove(GameMachine& machine);
    void noteFault(GameMachine& machine, const std::string& message);
    /// Returns false if there is another already. A new one hears of every machine that exists.
    bool addListener(Listener& listener);
    void removeListener(const Listener& listener);

    /// In no order.
    std::vector<GameMachine*> machines();
    /// Calls `visit` for each that has not been destroyed by then, as it may be by the visit before.
    template <class Visit>
    void visitSurvivors(std::vector<GameMachine*> machines, Visit visit) {
        m_visits.push_back(&machines);
        for (GameMachine* const& machine : machines) {
            if (machine) {
                visit(*machine);
            }
        }
        m_visits.pop_back();
    }

    std::mutex& lock() { return m_lock; }

private:
    std::mutex m_lock;
    std::vector<GameMachine*> m_machines;
    std::vector<std::vector<GameMachine*>*> m_visits;
    Listener* m_listener = nullptr;
};

} // namespace statewick

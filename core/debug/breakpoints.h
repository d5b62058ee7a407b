#pragma once

#include "core/debug/watch.h"
#include "core/scenario/step_tracker.h"

#include <map>
#include <set>

namespace statewick::inline analysis {

struct Breakpoint {
    enum class Kind : std::uint8_t {
        State,      ///< when the state with this id is entered
        Transition, ///< when the transition with this id is taken
        Event,      ///< when the event of this name is handled, accepted or not
        Condition,  ///< when this expression becomes true
        Microstep,  ///< after every one
    };

    Kind kind;
    std::string subject = {};

    bool operator==(const Breakpoint&) const = default;
};

using BreakpointsByTemplate = std::map<std::string, std::vector<Breakpoint>, std::less<>>;

/// Says whether a run should pause. It follows a machine, or all the agents of a template, from one version
/// of a chart to the next.
class BreakpointMatcher {
public:
    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    bool empty() const { return m_breakpoints.empty(); }
    /// Whether a condition may become true while the machine does nothing.
    bool watchesTheClock() const;

    /// Notes which conditions hold already, so that they do not pause a run that carries on from here.
    void prime(const MachineView& view, std::string_view agent = {}) { matchConditions(view, agent); }
    /// Forgets which conditions held, for when the world's agents have been replaced.
    void forgetAgents();
    /// Why to pause, if at all. To be asked at each stop, and with an empty stop after each input.
    std::optional<std::string> match(const MachineView& view, const Stop& stop, std::string_view agent = {});

private:
    struct Condition {
        Watch watch;
        /// The agents for which it was true when last judged. A machine that runs alone has no name.
        std::set<std::string, std::less<>> heldFor = {};
    };

    bool has(Breakpoint::Kind kind, const std::string& subject) const;
    std::optional<std::string> matchElements(const Definition& definition, const Stop& stop) const;
    std::optional<std::string> matchConditions(const MachineView& view, std::string_view agent);

    std::vector<Breakpoint> m_breakpoints;
    std::vector<Condition> m_conditions;
};

} // namespace statewick::inline analysis

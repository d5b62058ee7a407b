#include "core/import/diagram/diagram.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/diagram/label_reader.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::importing {
namespace {

class ForkResolver {
public:
    explicit ForkResolver(Diagram& diagram)
        : m_diagram(diagram), m_machine(diagram.machine), m_links(m_machine.states.size()) {
        for (Diagram::Arrow& arrow : diagram.arrows) {
            if (arrow.from == Diagram::startOrEnd) {
                m_links[arrow.to].previous.push_back(topState);
            }
            if (arrow.from <= topState || arrow.to <= topState) {
                continue;
            }
            m_links[arrow.from].out.push_back(&arrow);
            m_links[arrow.to].in.push_back(&arrow);
            const StateNumber holder = m_machine.holderOf(arrow.from, arrow.to);
            const StateNumber from = m_machine.childToward(holder, arrow.from);
            const StateNumber to = m_machine.childToward(holder, arrow.to);
            m_links[from].next.push_back(to);
            m_links[to].previous.push_back(from);
        }
    }

    void resolve() {
        for (const Diagram::Role role : {Diagram::Role::Fork, Diagram::Role::Join}) {
            for (StateNumber state = topState + 1; state < std::ssize(m_links); ++state) {
                const Links& links = m_links[state];
                if (m_diagram.boxes[state].role != role) {
                    continue;
                }
                // People draw either bar for either purpose.
                if (links.out.size() > 1 && role == Diagram::Role::Fork) {
                    resolveFork(state);
                }
                if (links.in.size() > 1 && (role == Diagram::Role::Join || links.out.size() == 1)) {
                    resolveJoin(state);
                }
            }
        }
    }

private:
    struct Links {
        std::vector<Diagram::Arrow*> out;
        std::vector<Diagram::Arrow*> in;
        /// Among its siblings, through the arrows of all that is inside them too.
        std::vector<StateNumber> next;
        std::vector<StateNumber> previous;
    };

    /// The parallel state that has each of these in a region of its own, if there is one.
    StateNumber parallelAround(const std::vector<StateNumber>& states) const {
        const StateNumber holder = m_machine.holderOf(states[0], states[1]);
        std::unordered_set<StateNumber> regions;
        for (const StateNumber state : states) {
            const StateNumber region = m_machine.childToward(holder, state);
            if (region == noSuchState || !regions.insert(region).second) {
                return noSuchState;
            }
        }
        return m_machine.states[holder].kind == StateKind::Parallel ? holder : noSuchState;
    }

    bool canBeInOneStateEach(const std::vector<StateNumber>& states) const {
        for (std::size_t index = 1; index < states.size(); ++index) {
            if (parallelAround({states[index - 1], states[index]}) == noSuchState) {
                return false;
            }
        }
        return true;
    }

    void resolveFork(StateNumber fork) {
        std::vector<StateNumber> targets;
        ForeignCode action;
        for (Diagram::Arrow* arrow : m_links[fork].out) {
            ArrowLabel label = readArrowLabel(arrow->label, arrow->offset);
            if (label.guard || !label.trigger.empty()) {
                m_machine.lose({fork}, arrow->offset,
                               phrase("a fork takes all its ways at once, so {} is left out; put it on the "
                                      "arrow into the fork",
                                      quote(arrow->label)));
            }
            action.append(std::move(label.action));
            targets.push_back(arrow->to);
            arrow->from = noSuchState;
        }
        const bool leadsToRegions = canBeInOneStateEach(targets);
        if (!leadsToRegions && turnIntoRegions(fork, targets)) {
            return m_machine.states[fork].entry.append(std::move(action));
        }
        if (!leadsToRegions) {
            m_machine.lose(
                {fork}, m_machine.states[fork].offset,
                phrase("the ways of this fork cannot be told apart as regions, so only the first is taken; "
                       "put them in the regions of a parallel state"));
            targets.resize(1);
        }
        if (!action && m_machine.own) {
            m_machine.states[fork].scaffold = ForeignState::Scaffold::Fork;
        }
        ForeignTransition& way = m_machine.addTransition(fork, m_machine.states[fork].offset);
        way.to = std::move(targets);
        way.action = std::move(action);
    }

    /// The siblings that can be reached only by way of `first`, up to a join. Empty if there is a fork among
    /// them.
    std::vector<StateNumber> branchFrom(StateNumber first) {
        std::vector<StateNumber> reached{first};
        std::unordered_set<StateNumber> members{first};
        for (std::size_t index = 0; index < reached.size(); ++index) {
            for (const StateNumber next : m_links[reached[index]].next) {
                if (++m_steps > mostSteps) {
                    return {};
                }
                if (m_diagram.boxes[next].role == Diagram::Role::Plain &&
                    m_machine.states[next].kind != StateKind::Final && members.insert(next).second) {
                    reached.push_back(next);
                }
            }
        }
        const auto isOutside = [&](StateNumber state) {
            return ++m_steps > mostSteps || !members.contains(state);
        };
        std::vector<StateNumber> doubted = reached;
        while (!doubted.empty()) {
            const StateNumber state = doubted.back();
            doubted.pop_back();
            if (state != first && members.contains(state) &&
                std::ranges::any_of(m_links[state].previous, isOutside)) {
                members.erase(state);
                doubted.insert(doubted.end(), m_links[state].next.begin(), m_links[state].next.end());
            }
        }
        std::erase_if(reached, isOutside);
        const auto leadsToFork = [&](StateNumber state) {
            return std::ranges::any_of(m_links[state].next, [&](StateNumber next) {
                return m_diagram.boxes[next].role == Diagram::Role::Fork && m_links[next].out.size() > 1;
            });
        };
        return std::ranges::any_of(reached, leadsToFork) ? std::vector<StateNumber>() : reached;
    }

    /// Makes the fork a parallel state, with a region for each of its ways.
    bool turnIntoRegions(StateNumber fork, const std::vector<StateNumber>& targets) {
        const StateNumber parent = m_machine.states[fork].parent;
        std::vector<std::vector<StateNumber>> branches;
        std::unordered_set<StateNumber> taken;
        for (const StateNumber target : targets) {
            const StateNumber first = m_machine.childToward(parent, target);
            if (first == noSuchState || m_diagram.boxes[first].role != Diagram::Role::Plain ||
                m_machine.isInside(fork, first) || !m_diagram.boxes[fork].areas.empty()) {
                return false;
            }
            branches.push_back(branchFrom(first));
            const auto isNew = [&](StateNumber state) {
                return taken.insert(state).second && m_machine.states[state].parent == parent;
            };
            if (branches.back().empty() || !std::ranges::all_of(branches.back(), isNew)) {
                return false;
            }
        }
        m_machine.states[fork].kind = StateKind::Parallel;
        for (std::size_t index = 0; index < branches.size(); ++index) {
            const StateNumber region = addInside(fork, phrase("Region {}", index + 1));
            m_machine.states[region].initial = {targets[index]};
            for (const StateNumber member : branches[index]) {
                m_machine.states[member].parent = region;
            }
        }
        return true;
    }

    StateNumber addInside(StateNumber parent, const std::string& name) {
        const StateNumber state = m_diagram.addBox(name, 0, m_machine.states[parent].offset);
        m_machine.states[state].parent = parent;
        m_machine.states[state].isAdded = true;
        return state;
    }

    /// Each region waits in a state of its own until all have come. Ways that are not concurrent just merge.
    void resolveJoin(StateNumber join) {
        std::vector<Diagram::Arrow*> arrows = m_links[join].in;
        std::erase_if(arrows, [](const Diagram::Arrow* arrow) { return arrow->from == noSuchState; });
        if (arrows.empty()) {
            return;
        }
        StateNumber holder = m_machine.states[arrows[0]->from].parent;
        for (const Diagram::Arrow* arrow : arrows) {
            holder =
                m_machine.isInside(arrow->from, holder) ? holder : m_machine.holderOf(holder, arrow->from);
        }
        if (m_machine.states[holder].kind != StateKind::Parallel) {
            return;
        }
        const auto isRegion = [&](const Diagram::Arrow* arrow) {
            return m_machine.states[arrow->from].parent == holder;
        };
        if (std::ranges::any_of(arrows, isRegion)) {
            return m_machine.lose(
                {join}, m_machine.states[join].offset,
                phrase("this join does not wait for all its ways, as one of them leaves a whole "
                       "region; draw it from a state inside the region"));
        }
        std::unordered_map<StateNumber, StateNumber> waits;
        ForeignTransition way{.offset = m_machine.states[join].offset, .to = {join}};
        for (Diagram::Arrow* arrow : arrows) {
            const StateNumber region = m_machine.childToward(holder, arrow->from);
            const auto [wait, isNew] = waits.try_emplace(region);
            if (isNew) {
                wait->second = addInside(region, m_machine.states[join].name);
                if (way.from.empty()) {
                    way.from = {wait->second};
                } else {
                    way.guard.require(ForeignCode::isIn(wait->second));
                }
            }
            arrow->to = wait->second;
        }
        m_machine.transitions.push_back(std::move(way));
    }

    /// Keeps a file of many forks from taking the square of its size.
    static constexpr std::size_t mostSteps = 5'000'000;

    Diagram& m_diagram;
    ForeignMachine& m_machine;
    std::vector<Links> m_links;
    std::size_t m_steps = 0;
};

} // namespace

void resolveForksAndJoins(Diagram& diagram) {
    const auto isBar = [](const Diagram::Box& box) {
        return box.role == Diagram::Role::Fork || box.role == Diagram::Role::Join;
    };
    if (std::ranges::any_of(diagram.boxes, isBar)) {
        ForkResolver(diagram).resolve();
    }
}

} // namespace statewick::importing

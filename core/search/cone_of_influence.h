#pragma once

#include "core/runtime/machine/program.h"

#include <functional>
#include <map>
#include <set>

namespace statewick::search {

/// A range of up to this many ints is tried value by value.
inline constexpr std::int64_t widestRange = 10'001;

/// How much of a value the behaviour of a chart depends on. It converts to false if nothing does.
struct Relevance {
    enum class Level : std::uint8_t {
        None,
        Thresholds, ///< only how it compares with some constants
        Identity,   ///< also which other values it equals
        Everything,
    };
    /// A constant that the value is compared with, or all the ints from the first to the second.
    using Threshold = std::pair<double, double>;

    Level level = Level::None;
    std::set<Threshold> thresholds = {};
    /// Whether the value is on its way into a variable or a param, and so outlives the comparison.
    bool isKept = false;

    explicit operator bool() const { return level != Level::None; }
    /// Widens this to include `other`. Returns whether it grew.
    bool add(const Relevance& other);
};

/// The variables and inputs that guards, rules, indices, divisors and delays depend on, however indirectly.
/// The search leaves all others out of its states.
struct ConeOfInfluence {
    // These are indexed as the definition's lists are.
    std::vector<Relevance> variables;
    std::vector<Relevance> params;
    std::vector<Relevance> queries;
    /// Of the `elapsed` of each state that code asks about.
    std::map<StateIndex, Relevance> elapsed = {};
    /// Of each `random` with constant bounds, by those bounds.
    std::map<std::pair<std::int32_t, std::int32_t>, Relevance> draws = {};
    /// Of every other `random`.
    Relevance otherDraws = {};
    /// Of the draw of a weighted choice, which is from 1 to a total.
    Relevance weightedDraws = {};
    Relevance tickLength = {};
    /// The strings that something is compared with.
    std::set<std::string> texts = {};
    /// The same for agents, which a goal can name.
    std::set<std::string> agents = {};
    /// Whether a joined string, or an event's name, is compared with a string that is no constant.
    bool comparesBuiltText = false;
    /// Whether a string variable is made longer from another, or from itself.
    bool growsText = false;
    bool readsEventName = false;
    bool readsSender = false;
    /// Whether the chart names itself, or may learn its name from an event of its own. Otherwise the game is
    /// taken to name only other agents.
    bool knowsSelf = false;
    /// Whether a tick can do anything that matters.
    bool noticesTicks = false;
    /// Whether an eventless transition reads `event`, so that params matter even where nothing listens.
    bool eventlessReadsEvent = false;
    /// Whether a rule or the goal reads a variable that the game may set at any time.
    bool conditionsReadInput = false;
};

/// `conditions` are the rules or the goal.
ConeOfInfluence findConeOfInfluence(const Program& program, std::span<const Node* const> conditions);

/// Whether the test holds for any node of the code, or of the named guards and actions that it uses.
bool anyNode(const Definition& definition, const Node& code, const std::function<bool(const Node&)>& test);

/// Whether it is `event.something`.
bool readsEvent(const Node& node);

} // namespace statewick::search

#pragma once

#include "core/base/result.h"
#include "core/chart/chart.h"
#include "core/import/code/foreign_code.h"
#include "core/import/model/own_declarations.h"

#include <deque>
#include <span>
#include <unordered_map>

// What every reader makes of its file. An `offset` is a place in that file's text.
namespace statewick::importing {

/// A state's place in ForeignMachine::states.
using StateNumber = int;
inline constexpr StateNumber topState = 0;
inline constexpr StateNumber noSuchState = -1;

/// A state as another tool's file describes it.
struct ForeignState {
    /// What the file has only because its format needs a state there.
    enum class Scaffold : std::uint8_t { None, Wrapper, Fork, AnyState, Start };

    std::string name = {};
    StateNumber parent = noSuchState;
    StateKind kind = StateKind::Ordinary;
    std::size_t offset = 0;
    /// The importer made it up. It is ordered after the siblings that the file has.
    bool isAdded = false;
    /// It is ordered by its number, and not by its offset.
    bool isInOrder = false;
    /// For a history, its default.
    std::vector<StateNumber> initial = {};
    std::optional<Outcome> outcome = {};
    /// The entry of the top state runs once, at the start.
    ForeignCode entry = {};
    ForeignCode exit = {};
    ForeignCode tick = {};
    std::optional<Json> data = {};
    std::string note = {};
    std::optional<Placement> placement = {};
    Scaffold scaffold = Scaffold::None;
    /// A call of the game.
    ForeignCode task = {};
};

struct ForeignTransition {
    /// `topState` here stands for any state.
    std::vector<StateNumber> from = {};
    std::size_t offset = 0;
    std::vector<StateNumber> to = {};
    std::vector<std::string> on = {};
    /// It also listens to the done events of these.
    std::vector<StateNumber> doneOf = {};
    ForeignCode after = {};
    ForeignCode guard = {};
    ForeignCode action = {};
    bool isInternal = false;
    /// Whether its event is only the one named, and not those that add a dotted part to the name.
    bool isExact = false;
    std::string note = {};

    bool repeats = false;
    bool resumes = false;
    /// It leaves whatever is active inside its one source. One from the top state always does.
    bool isWildcard = false;
    /// Whether a wildcard is taken even while its target is active.
    bool reenters = true;
    bool isInterrupt = false;
    /// Messages for a reader that cannot call lose(), as the transition has no fixed number yet.
    std::vector<std::string> losses = {};

    bool isEventless() const { return on.empty() && doneOf.empty() && !after; }
};

struct ForeignVariable {
    std::string name;
    std::size_t offset = 0;
    /// A scalar; or a list, which is kept only as a constant. Anything else is lost.
    std::optional<Json> value = {};
    std::string written = {};
    /// The type and the range are set only if the file declares them.
    std::optional<Type> type = {};
    std::optional<Json> min = {};
    std::optional<Json> max = {};
    bool isConstant = false;
    InputKind input = InputKind::None;
    std::string enumName = {};
    /// It is an object, of which some parts are variables of their own.
    bool hasParts = false;
};

struct NamedForeignCode {
    std::string name;
    ForeignCode code;
};

/// The state or transition whose note will record a loss.
struct NoteOwner {
    int number = topState;
    bool isTransition = false;
};

/// Something in the file that a chart cannot express.
struct ForeignLoss {
    NoteOwner owner;
    std::size_t offset;
    std::string message;
    /// The text that was lost, if the message does not hold all of it.
    std::string written;
};

/// What every reader produces, whatever its format. buildChart() turns it into a chart.
struct ForeignMachine {
    std::string name;
    Pacing pacing = Pacing::Immediate;
    std::deque<ForeignState> states = std::deque<ForeignState>(1);
    std::deque<ForeignTransition> transitions;
    std::vector<ForeignVariable> variables;
    std::vector<NamedForeignCode> guards;
    std::vector<NamedForeignCode> actions;
    /// Events to declare beside those that its transitions and its code name.
    std::vector<std::string> events;
    /// The states, by the id or name that the file refers to them with.
    std::unordered_map<std::string, StateNumber> keys;
    /// What the file says of params, and of variables with no value, by their names.
    std::unordered_map<std::string, Type> typesOfNames;
    std::vector<ForeignLoss> losses;
    /// Set only if Statewick exported the file.
    std::optional<OwnDeclarations> own;
    /// Whether assigning to an unknown name declares a variable.
    bool declaresByAssigning = true;
    /// Whether 0 and "" count as false.
    bool hasFalsyValues = true;
    /// Whether a number of the game's may have a fraction, unless it has a whole first value.
    bool takesFloats = false;

    StateNumber stateCount() const { return static_cast<StateNumber>(states.size()); }
    StateNumber addState(std::string stateName, StateNumber parent, std::size_t offset,
                         StateKind kind = StateKind::Ordinary);
    /// Adds a state that the file does not have.
    StateNumber addHelper(std::string stateName, StateNumber parent, std::size_t offset, StateKind kind);
    ForeignTransition& addTransition(StateNumber from, std::size_t offset);
    NoteOwner lastTransition() const { return {static_cast<int>(transitions.size()) - 1, true}; }
    /// Has `action` run on the way to the initial states of `state`, or to the default of a history.
    void runOnTheWayIn(StateNumber state, ForeignCode action, std::size_t offset);

    /// Records a loss, to be reported and kept in a note.
    void lose(NoteOwner owner, std::size_t offset, std::string message, std::string written = {});
    /// Records that a key of a JSON object has no counterpart in a chart.
    void loseKey(NoteOwner owner, std::size_t offset, std::string_view key, const Json& value);

    StateNumber stateWithKey(const std::string& key) const;
    bool isInside(StateNumber state, StateNumber ancestor) const;
    /// Takes out the states that are scaffolds. Whatever still names one then stands for the chart.
    void eraseScaffolds();
    /// The innermost state that has both inside it; the top state if one of them is that.
    StateNumber holderOf(StateNumber first, StateNumber second) const;
    /// The child of `ancestor` that is, or holds, `state`.
    StateNumber childToward(StateNumber ancestor, StateNumber state) const;
    /// The children of each state, in the order of the file.
    std::vector<std::vector<StateNumber>> children() const;

    /// Calls `visit` with every piece of code.
    template <class Visit>
    void forEachCode(const Visit& visit) {
        for (ForeignState& state : states) {
            for (ForeignCode* code : {&state.entry, &state.exit, &state.tick, &state.task}) {
                visit(*code);
            }
        }
        for (ForeignTransition& transition : transitions) {
            for (ForeignCode* code : {&transition.after, &transition.guard, &transition.action}) {
                visit(*code);
            }
        }
        for (std::vector<NamedForeignCode>* list : {&guards, &actions}) {
            for (NamedForeignCode& named : *list) {
                visit(named.code);
            }
        }
    }

    /// Of the blocks alone.
    template <class Visit>
    void forEachPartOfActions(const Visit& visit) const {
        for (const ForeignState& state : states) {
            for (const ForeignCode* block : {&state.entry, &state.exit, &state.tick}) {
                forEachPart(*block, visit);
            }
        }
        for (const ForeignTransition& transition : transitions) {
            forEachPart(transition.action, visit);
        }
        for (const NamedForeignCode& named : actions) {
            forEachPart(named.code, visit);
        }
    }

    template <class Visit>
    void forEachPartOfCode(const Visit& visit) {
        forEachCode([&](ForeignCode& code) { forEachPart(code, visit); });
    }
};

void appendToNote(std::string& note, std::string_view line);

/// `a.b.c`, `a.b`, `a` and `*`: whatever a transition may listen to and get this event.
std::vector<std::string> patternsCovering(std::string_view event);

Error errorAt(std::string_view text, std::size_t offset, std::string message);
/// The text under a key; empty if there is none.
const std::string& textUnder(const Json& object, std::string_view key);
/// The value under a key; null if there is none.
const Json& valueUnder(const Json& object, std::string_view key);
/// The items of a list. Null gives none, and any other value is the only item.
std::span<const Json> oneOrMany(const Json* json);

// The losses of a file that is code, of which only a part is read.
std::string madeByCode(std::string_view written);
std::string changedByOtherCode(std::string_view name);
std::string takenByItsWords(std::string_view name);

std::string nestedTooDeeply();
std::string tooManyTransitions();
std::string tooManyStates();

} // namespace statewick::importing

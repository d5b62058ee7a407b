#pragma once

#include "core/base/result.h"
#include "core/expr/syntax.h"

namespace statewick::inline analysis {

/// One line of a scenario, as it was written.
struct ScenarioLine {
    /// Those up to Roll may come before the machine starts. Each comment says which members the kind uses.
    enum class Kind : std::uint8_t {
        Blank,
        Chart,      ///< subject.name is the file
        Variant,    ///< subject.name is the variant
        Setup,      ///< subject is the variable; one value
        Stub,       ///< subject is the query, as a Name or a Call; one value
        Seed,       ///< seed
        Restore,    ///< subject.name is the save
        Checkpoint, ///< as Restore
        Start,
        Reset,
        Self,      ///< subject.name is the machine's own name
        Translate, ///< subject.name is the text; one value
        Fault,     ///< subject.name is the message
        Veto,
        Roll,   ///< values
        Jump,   ///< subject.name is the state
        Send,   ///< subject is the event, with its Arguments; sender
        Finish, ///< subject.name is the task; perhaps one value: its state, or which of those that run, from
                ///< 1
        Fail,   ///< as Finish
        Step,
        Wait,        ///< one value
        Set,         ///< subject is the variable; one value
        Expect,      ///< one value
        ExpectValue, ///< subject is a variable whose name needs quotes; one value
        ExpectAccepted,
        ExpectRefused,
        ExpectCalled,    ///< subject is the command, as a Name or a Call; with no name, any
        ExpectNotCalled, ///< as ExpectCalled
    };

    Kind kind = Kind::Blank;
    Syntax subject = {};
    std::vector<Syntax> values = {};
    /// A seed may be larger than an int, so a plain number is kept here instead of in `values`.
    std::uint64_t seed = 0;
    /// Without the comment. Spans count from the start of the line.
    Span span = {};
    /// What follows `from`: a Name, which is an agent's or `self` or `nobody`; or a Literal, if it is quoted.
    std::optional<Syntax> sender = {};
    /// What follows `during`: a game call; or, after `on` and the kind of `hook`, its state or task, if it
    /// has one.
    std::optional<Syntax> during = {};
    std::string hook = {};
    /// How many such calls come before the one that is meant.
    int callsBefore = 0;
};

Result<ScenarioLine, CodeError> parseScenarioLine(std::string_view line);

std::string_view withoutComment(std::string_view line);

/// Whether it has an `expect called` or an `expect not called`, for which the calls must be kept.
bool asksAboutCalls(std::string_view scenario);

/// Whether a scenario or a watch may ask for an `elapsed`, for which a world must time every state.
inline bool mayAskForElapsed(std::string_view text) {
    return text.find("elapsed") != std::string_view::npos;
}
/// The id and the name of the chart that a scenario's first save is of, if it has one.
std::optional<std::pair<std::string, std::string>> chartSavedIn(std::string_view scenario);
/// The file that a scenario's `chart` line names, if it has one.
std::optional<std::string> chartNamedBy(std::string_view scenario);

} // namespace statewick::inline analysis

#pragma once

#include "core/chart/placements.h"
#include "core/runtime/definition/vocabulary.h"

namespace statewick::inline charts {

/// The newest. A chart is saved in the oldest format that can hold it.
inline constexpr int chartFormatVersion = 2;

/// States as a file names them: by a full path, or by a tail of one.
using References = std::vector<std::string>;

/// One entry of an including state's `with`: this copy's value for a constant.
struct Setting {
    std::string constant;
    std::string code;

    bool operator==(const Setting&) const = default;
};

/// A state as it is written. Here and below, `unknown` keeps keys that this version does not know.
struct State {
    Id id;
    /// Here and below: the id in the file, where an earlier element has that too. It is saved in place of
    /// `id`.
    Id repeatedId;
    std::string name;
    StateKind kind = StateKind::Ordinary;
    References initial;
    References historyDefault;
    std::optional<Outcome> outcome;
    std::string entry;
    std::string exit;
    std::string tick;
    std::string leaveIf;
    std::string task;
    /// Whether it may stay active for ever.
    bool rests = false;
    /// The file whose states are inlined as this state's children.
    std::string includedChart;
    std::vector<Setting> with;
    /// Whether the included chart's ids get no prefix, since its states were extracted from here.
    bool keepsIds = false;
    std::optional<Json> data;
    std::string note;
    Json::Object unknown;
    std::vector<Shared<State>> children;

    bool operator==(const State&) const = default;
};

/// A transition as it is written. resources/manual/language.md says what each key means.
struct Transition {
    Id id;
    Id repeatedId;
    References from;
    References except;
    References to;
    std::vector<std::string> on;
    /// The delay of an `after`, or of an `every` if it `repeats`.
    std::string after;
    bool repeats = false;
    std::string cooldown;
    std::string guard;
    std::string action;
    std::string weight;
    /// The inspector calls it Interrupt.
    bool first = false;
    bool internal = false;
    bool reenter = false;
    bool force = false;
    bool push = false;
    bool pop = false;
    bool forget = false;
    bool once = false;
    bool resume = false;
    std::optional<double> cost;
    std::string note;
    Json::Object unknown;

    bool isEventless() const { return on.empty() && after.empty(); }
    /// Whether taking it turns it off, for a while or for good, for all its sources.
    bool isRationed() const { return once || !cooldown.empty(); }
    const char* delayKey() const { return repeats ? "every" : "after"; }
    bool operator==(const Transition&) const = default;
};

/// A key of a transition that is either true or absent. They are listed in the order that files have them.
struct TransitionFlag {
    const char* key;
    bool Transition::*field;
    int firstFormat = 1;
};
inline constexpr TransitionFlag transitionFlags[] = {
    {"first", &Transition::first},   {"internal", &Transition::internal}, {"reenter", &Transition::reenter},
    {"force", &Transition::force},   {"push", &Transition::push},         {"pop", &Transition::pop},
    {"forget", &Transition::forget}, {"once", &Transition::once, 2},      {"resume", &Transition::resume, 2}};

/// The scope that a wildcard names: "" for `*`, "Combat" for `Combat/*`. Nothing for any other source.
std::optional<std::string_view> wildcardScope(std::string_view source);
std::string wildcardFor(std::string_view scope);

enum class DeclarationKind : std::uint8_t { Enum, Variable, Constant, Event, Host, Guard, Action };
inline constexpr DeclarationKind declarationKinds[] = {
    DeclarationKind::Enum, DeclarationKind::Variable, DeclarationKind::Constant, DeclarationKind::Event,
    DeclarationKind::Host, DeclarationKind::Guard,    DeclarationKind::Action};

/// The top-level key that lists them.
constexpr auto spellingOf(DeclarationKind /*any*/) {
    return std::array{"enums", "variables", "constants", "events", "host", "guards", "actions"};
}

/// "variable", "game call" and so on.
std::string_view nounFor(DeclarationKind kind);

/// Anything declared, params and an enum's values too. Each kind uses the fields that the file has for it.
struct Declaration {
    std::string name;
    /// A variable always has one. An event, its param or an enum's value has one once it was renamed: see
    /// identityOf().
    Id id = {};
    /// For a game call, the type of its answer.
    std::optional<Type> type = {};
    std::optional<Json> value = {};
    std::optional<Json> min = {};
    std::optional<Json> max = {};
    /// For an enum, its values.
    std::vector<Declaration> params = {};
    bool isPrivate = false;
    /// A guard's `is`, or an action's `do`.
    std::string code = {};
    std::string note = {};
    Json::Object unknown = {};
    /// The enum that is its type, if any. `type` is then String.
    std::string enumName = {};
    InputKind input = InputKind::None;
    bool isLocal = false;
    bool isTask = false;
    bool canFail = true;
    /// The queries whose answers a command or a task is meant to change.
    std::vector<std::string> changes = {};
    bool isTranslated = false;
    Id repeatedId = {};

    /// What the file has for its type, or "".
    std::string typeName() const;
    /// Takes a built-in type's word, or else an enum's name. "" is no type.
    void setTypeName(const std::string& word);
    bool operator==(const Declaration&) const = default;
};

/// The type that a value's spelling implies; for a list, that of its items.
std::optional<Type> impliedType(const Json& value);

/// Other values for constants, and other first values for variables, by name.
struct Variant {
    std::string name;
    Json::Object values = {};
    std::string note = {};
    Json::Object unknown = {};

    bool operator==(const Variant&) const = default;
};

/// A claim about the machine, which the verifier checks.
struct Rule {
    std::optional<RuleKind> kind;
    /// A condition; or for `handled`, an event.
    std::string subject;
    std::string whileCondition;
    std::string note;
    Json::Object unknown;

    bool operator==(const Rule&) const = default;
};

/// Where and how a chart is exported.
struct ExportTarget {
    /// A folder for a `runtime`, or else a file. Relative to the chart.
    std::string to;
    std::string runtime = {};
    std::string format = {};
    bool onSave = false;
    Json::Object unknown = {};

    bool operator==(const ExportTarget&) const = default;
};

/// What the designer wrote, right or wrong. Copies are cheap, and share whatever is not edited.
struct Chart {
    Id id;
    std::string name;
    std::string note;
    Pacing pacing = Pacing::Immediate;
    std::optional<int> tickEvery;
    bool openEvents = false;
    std::vector<std::string> uses;
    std::array<Shared<std::vector<Declaration>>, std::size(declarationKinds)> declarations;
    Shared<std::vector<Variant>> variants;
    /// Holds the chart's `kind`, `initial` and `states`. Its id and name are empty.
    Shared<State> root;
    /// In order of priority.
    Shared<std::vector<Shared<Transition>>> transitions;
    Shared<std::vector<Rule>> rules;
    std::optional<ExportTarget> exportTarget;
    Placements layout;
    /// Entries of `layout` that are not objects.
    Shared<Json::Object> unknownLayout;
    Shared<Json::Object> unknown;

    const std::vector<Declaration>& declared(DeclarationKind kind) const {
        return *declarations[static_cast<std::size_t>(kind)];
    }
    std::vector<Declaration>& editDeclared(DeclarationKind kind) {
        return declarations[static_cast<std::size_t>(kind)].edit();
    }

    bool operator==(const Chart&) const = default;
};

/// Whether the two differ in nothing but layout.
bool haveSameLogic(Chart first, const Chart& second);

} // namespace statewick::inline charts

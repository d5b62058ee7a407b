#include "editor/inspector/common_fields.h"

#include "core/chart/edits/state_edits.h"
#include "editor/commands/reuse.h"
#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {
namespace {

/// Arrays and objects may nest this far in `data`, which leaves the file room for 64 levels of states.
constexpr int deepestData = 400;

int depthOf(const Json& json) {
    int deepest = 0;
    for (const Json& item : json.items()) {
        deepest = std::max(deepest, depthOf(item));
    }
    for (const Json::Member& member : json.members()) {
        deepest = std::max(deepest, depthOf(member.value));
    }
    return deepest + 1;
}

std::optional<Error> setData(State& state, const std::string& text) {
    state.data.reset();
    if (trimmed(text).empty()) {
        return std::nullopt;
    }
    Result<ParsedJson> parsed = parseJson(text);
    if (!parsed || depthOf(parsed->root) > deepestData) {
        return Error{Form::tr("this is not JSON yet, so it is not kept; write it as in {\"reward\": 50}")
                         .toStdString()};
    }
    state.data = std::move(parsed->root);
    return std::nullopt;
}

void addPlaceAmongSiblings(ChartForm& form, const Id& id) {
    const ChartDocument& document = form.document();
    const auto parent = [&document, id] {
        return document.index().tree().parent(std::max(document.index().indexOf(id), 1));
    };
    const auto siblings = [&document, parent] { return document.index().tree().children(parent()); };
    const auto position = [&document, siblings, id] {
        const std::vector<StateIndex> all = siblings();
        return static_cast<int>(std::ranges::find(all, document.index().indexOf(id)) - all.begin());
    };
    const auto move = [&document, position, id](int change) {
        return [&document, position, id, change] {
            return reorderState(document.index(), id, position() + change);
        };
    };
    const auto isInitial = [&document, parent, id] {
        return document.index().initialStates(parent()) == std::vector{document.index().indexOf(id)};
    };
    const auto isRegion = [&document, parent] {
        return document.index().state(parent()).kind == StateKind::Parallel;
    };
    form.addButtons(
        {Form::tr("Initial state"), {}, {}, [isInitial, isRegion] { return !isInitial() && !isRegion(); }},
        {}, {{Form::tr("Start in this state"), "play", [&document, id] {
                  return makeInitial(document.index(), id);
              }}});
    form.addButtons({Form::tr("Order"),
                     {},
                     Form::tr("Regions are entered, ticked and offered events in this order."),
                     isRegion},
                    [position, siblings] {
                        return Form::tr("Region %1 of %2").arg(position() + 1).arg(siblings().size());
                    },
                    {{Form::tr("Move earlier"), "up", move(-1), [position] { return position() > 0; }},
                     {Form::tr("Move later"), "down", move(1),
                      [position, siblings] { return position() + 1 < std::ssize(siblings()); }}});
}

void addTask(ChartForm& form, const Subject<State>& state) {
    const auto applies = [](const State& part) {
        return !part.task.empty() || part.kind <= StateKind::Parallel;
    };
    form.addText({Form::tr("Task"), "task", Form::tr("walkTo('gate')"), state.when(applies)},
                 Form::Text::Expression, state.bind(&State::task));
}

void addCopyConstant(ChartForm& form, const Subject<State>& state, const CopyConstant& constant) {
    const auto position = [name = constant.name](const State& part) {
        return static_cast<int>(std::ranges::find(part.with, name, &Setting::constant) - part.with.begin());
    };
    const auto get = [position](const State& part) {
        return position(part) < std::ssize(part.with) ? part.with[position(part)].code : std::string();
    };
    const auto set = [position, name = constant.name](State& part, const std::string& code) {
        if (position(part) == std::ssize(part.with)) {
            part.with.push_back({name, {}});
        }
        part.with[position(part)].code = code;
        if (trimmed(code).empty()) {
            part.with.erase(part.with.begin() + position(part));
        }
    };
    form.addText({.label = toQString(constant.name),
                  .key = "with",
                  .help = toQString(constant.defaultCode),
                  .item = [position, read = state.read] { return position(read()); }},
                 Form::Text::Expression, state.custom<std::string>(get, set));
}

void addStateCode(ChartForm& form, const Subject<State>& state) {
    const auto addCode = [&](const QString& label, const char* key, const QString& help,
                             std::string State::*member) {
        const auto applies = [member](const State& part) {
            return !isHistory(part.kind) || !(part.*member).empty();
        };
        form.addText({label, key, help, state.when(applies)},
                     member == &State::leaveIf ? Form::Text::Expression : Form::Text::Block,
                     state.bind(member));
    };
    addCode(Form::tr("On entry"), "entry", Form::tr("say('Hello')"), &State::entry);
    addTask(form, state);
    addCode(Form::tr("On exit"), "exit", {}, &State::exit);
    addCode(Form::tr("On every tick"), "tick", {}, &State::tick);
    addCode(Form::tr("May be left only if"), "leaveIf", Form::tr("always"), &State::leaveIf);
}

} // namespace

void fillStateForm(ChartForm& form, const LiveCheck& check, const Id& id,
                   const std::vector<CopyConstant>& copyConstants) {
    ChartDocument& document = form.document();
    const Subject<State> state = stateSubject(document, id);

    form.addText({Form::tr("Name"), "name"}, Form::Text::Name,
                 {[state] { return state.read().name; },
                  [&document, id](const std::string& name) {
                      return renameState(document.index(), id, std::string(trimmed(name)));
                  }});
    form.addChoice({Form::tr("Kind"), "kind"},
                   {Form::tr("Ordinary"), Form::tr("Parallel"), Form::tr("Final"), Form::tr("History"),
                    Form::tr("Deep history"), Form::tr("Choice")},
                   {[state] { return static_cast<int>(state.read().kind); },
                    [&document, id](int kind) {
                        return setStateKind(document.index(), id, static_cast<StateKind>(kind));
                    }});
    form.addChoice(
        {Form::tr("Outcome"), "outcome", Form::tr("How the machine ends, if this final is at the top level."),
         state.when([](const State& part) { return part.kind == StateKind::Final; })},
        {Form::tr("Success"), Form::tr("Failure")},
        state.custom<int>(
            [](const State& part) { return static_cast<int>(part.outcome.value_or(Outcome::Success)); },
            [](State& part, int outcome) { part.outcome = static_cast<Outcome>(outcome); }));
    addPlaceAmongSiblings(form, id);

    const auto hasInitial = [](const State& part) {
        return !part.initial.empty() ||
               (part.kind == StateKind::Ordinary && (!part.children.empty() || !part.includedChart.empty()));
    };
    addStateChips(
        form, check, {Form::tr("Starts in"), "initial", {}, state.when(hasInitial)},
        state.bind(&State::initial), [id] { return id; }, Form::tr("Its first child"));
    const auto hasDefault = [](const State& part) {
        return isHistory(part.kind) || !part.historyDefault.empty();
    };
    const auto parentId = [&document, id] {
        const ChartIndex& index = document.index();
        return index.state(index.tree().parent(index.indexOf(id))).id;
    };
    addStateChips(form, check,
                  {Form::tr("With nothing to remember, go to"), "default", {}, state.when(hasDefault)},
                  state.bind(&State::historyDefault), parentId, Form::tr("The initial state"));
    addStateCode(form, state);
    form.addCheck(
        {Form::tr("May stay for ever"), "rests",
         Form::tr("It is no mistake if nothing leads out of it any more."),
         state.when([](const State& part) { return part.rests || part.kind <= StateKind::Parallel; })},
        state.bind(&State::rests));
    addColourField(form, {id});

    const auto mayInclude = [](const State& part) {
        return !part.includedChart.empty() || mayIncludeAChart(part);
    };
    form.addText({Form::tr("Takes its states from the chart"), "chart", Form::tr("other.fsm.json"),
                  state.when(mayInclude)},
                 Form::Text::Line, state.bind(&State::includedChart));
    form.addCommand({Form::tr("Include a chart…"),
                     {},
                     Form::tr("Choose a chart whose states go inside this one"),
                     state.when(mayIncludeAChart)},
                    "chart", {},
                    [&document, id](QWidget& button) { askAndInclude(*button.window(), document, Id(id)); });
    if (!copyConstants.empty()) {
        form.addHeading(Form::tr("Its constants in this copy"));
    }
    for (const CopyConstant& constant : copyConstants) {
        addCopyConstant(form, state, constant);
    }
    if (!copyConstants.empty()) {
        form.addNote(Form::tr("An empty one keeps the included chart's value."));
    }
    const auto dataText = [](const State& part) {
        return part.data ? toText(*part.data, JsonSpacing::Spaced) : std::string();
    };
    form.addText({Form::tr("Data for the game"), "data", Form::tr("any JSON")}, Form::Text::Json,
                 state.custom<std::string>(dataText, setData));
    addNoteField(form, state.bind(&State::note));
    addUnknownKeys(form, state.bind(&State::unknown));
}

} // namespace statewick

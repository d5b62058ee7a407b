#include "editor/inspector/common_fields.h"

#include "core/chart/edits/state_edits.h"
#include "core/tuning/value_text.h"
#include "editor/commands/reuse.h"

namespace statewick {
namespace {

std::optional<Error> setTickEvery(Chart& chart, const std::string& text) {
    chart.tickEvery.reset();
    if (trimmed(text).empty()) {
        return std::nullopt;
    }
    const Result<Json> value = valueFromText(text, Type::Int);
    if (!value) {
        return value.error();
    }
    chart.tickEvery = value->toInt();
    return std::nullopt;
}

void setUses(Chart& chart, const std::string& text) {
    chart.uses.clear();
    for (const std::string& line : split(text, '\n')) {
        if (!trimmed(line).empty()) {
            chart.uses.emplace_back(trimmed(line));
        }
    }
}

} // namespace

void fillWholeChartForm(ChartForm& form, const LiveCheck& check) {
    ChartDocument& document = form.document();
    const Subject<Chart> chart{[&document] { return document.chart(); },
                               [](const Chart& changed) { return changed; }};
    const Subject<State> root = stateSubject(document, {});

    form.addText({Form::tr("Name"), "name"}, Form::Text::Line, chart.bind(&Chart::name));
    form.addChoice(
        {Form::tr("Kind"), "kind"}, {Form::tr("One state at a time"), Form::tr("Parallel: all at once")},
        {[root] { return static_cast<int>(root.read().kind); },
         [&document](int kind) { return setStateKind(document.index(), {}, static_cast<StateKind>(kind)); }});
    const auto hasInitial = [](const State& state) {
        return state.kind != StateKind::Parallel || !state.initial.empty();
    };
    addStateChips(form, check, {Form::tr("Starts in"), "initial", {}, root.when(hasInitial)},
                  root.bind(&State::initial), {}, Form::tr("The first state"));
    form.addChoice(
        {Form::tr("Pacing"), "pacing",
         Form::tr("Stepped: events wait in a queue, and the game takes one with each step.")},
        {Form::tr("Immediate"), Form::tr("Stepped")},
        chart.custom<int>([](const Chart& part) { return static_cast<int>(part.pacing); },
                          [](Chart& part, int pacing) { part.pacing = static_cast<Pacing>(pacing); }));
    const auto tickText = [](const Chart& part) {
        return part.tickEvery ? std::to_string(*part.tickEvery) : std::string();
    };
    form.addText({Form::tr("Milliseconds between ticks"), "tickEvery", Form::tr("Once per frame")},
                 Form::Text::Line, chart.custom<std::string>(tickText, setTickEvery));
    form.addCheck({Form::tr("Take undeclared events"), "openEvents",
                   Form::tr("Otherwise it is a fault when the game sends one.")},
                  chart.bind(&Chart::openEvents));
    form.addText({Form::tr("Uses declarations from"), "uses", Form::tr("One chart file to a line")},
                 Form::Text::Prose,
                 chart.custom<std::string>([](const Chart& part) { return join(part.uses, "\n"); }, setUses));
    form.addCommand(
        {Form::tr("Use a module…"), {}, Form::tr("Choose a chart whose declarations this one shares")},
        "module", {}, [&document](QWidget& button) { askAndUseModule(*button.window(), document); });
    addNoteField(form, chart.bind(&Chart::note));
    addUnknownKeys(form, chart.custom<Json::Object>(
                             [](const Chart& part) { return *part.unknown; },
                             [](Chart& part, const Json::Object& unknown) { part.unknown = unknown; }));
}

} // namespace statewick

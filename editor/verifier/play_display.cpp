#include "editor/verifier/play_display.h"

#include "core/base/text.h"
#include "core/debug/scenario_words.h"
#include "core/scenario/wording.h"
#include "editor/widgets/qt_strings.h"

#include <QObject>

#include <algorithm>

namespace statewick {
namespace {

QString conditionsText(const Definition& definition, std::span<const HostAnswer> answers,
                       std::span<const Value> rolls) {
    QStringList provisos;
    for (const HostAnswer& answer : answers) {
        const std::string& name = definition.host[answer.function].name;
        const std::string question = answer.arguments.empty() ? name : describeCall(name, answer.arguments);
        provisos.append(QObject::tr("%1 is %2").arg(toQString(question), toQString(toLiteral(answer.value))));
    }
    for (const Value& roll : rolls) {
        provisos.append(QObject::tr("a draw gives %1").arg(toQString(toLiteral(roll))));
    }
    return provisos.join(", ");
}

QString callText(const Definition& definition, const PlayStep& step) {
    if (step.kind == PlayStep::Kind::Send) {
        const auto event = std::ranges::find(definition.events, step.event, &Definition::Event::name);
        return QObject::tr("send %1").arg(
            toQString(event == definition.events.end() ? step.event : describeEvent(*event, step.params)));
    }
    if (step.kind == PlayStep::Kind::Wait) {
        return QObject::tr("wait %1").arg(toQString(writtenDuration(step.milliseconds)));
    }
    if (step.kind == PlayStep::Kind::Set) {
        return QObject::tr("set %1 to %2")
            .arg(toQString(definition.variables[step.variable].name),
                 toQString(toLiteral(step.params.front())));
    }
    if (step.endsTask()) {
        const QString form = step.kind == PlayStep::Kind::Finish ? QObject::tr("finish %1 in %2")
                                                                 : QObject::tr("fail %1 in %2");
        return form.arg(toQString(definition.host[definition.taskOf(step.state)].name),
                        toQString(definition.tree.shortestReference(step.state)));
    }
    return step.kind == PlayStep::Kind::Start ? QObject::tr("start") : QObject::tr("take one step");
}

} // namespace

QString capitalised(QString text) {
    if (!text.isEmpty() && !text.section(' ', 0, 0).contains('.')) {
        text[0] = text[0].toUpper();
    }
    return text;
}

QString stepText(const Definition& definition, const PlayStep& step) {
    const QString deed = callText(definition, step);
    const QString provisos = conditionsText(definition, step.answers, step.rolls);
    return provisos.isEmpty() ? deed : QString("%1 (%2)").arg(deed, provisos);
}

QString lastAnswersText(const Definition& definition, const Play& play) {
    const QString provisos = conditionsText(definition, play.lastAnswers, {});
    return provisos.isEmpty() ? provisos : QObject::tr("in the end, %1").arg(provisos);
}

std::span<const PlayStep> stepsWorthListing(const Play& play) {
    const std::span<const PlayStep> steps = play.steps;
    const bool startsPlainly = !steps.empty() && steps[0].kind == PlayStep::Kind::Start &&
                               steps[0].transitions.empty() && steps[0].answers.empty() &&
                               steps[0].rolls.empty();
    return steps.subspan(startsPlainly ? 1 : 0);
}

} // namespace statewick

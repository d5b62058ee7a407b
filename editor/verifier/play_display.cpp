#include "editor/verifier/play_display.h"

#include "core/base/text.h"
#include "core/debug/scenario_words.h"
#include "core/scenario/input_text.h"
#include "core/scenario/wording.h"
#include "editor/widgets/qt_strings.h"

#include <QObject>

#include <algorithm>

namespace statewick {
namespace {

/// One wait may hold hundreds of ticks, each with its draws and its calls.
QString firstFewProvisos(QStringList provisos) {
    constexpr qsizetype most = 4;
    if (const qsizetype count = provisos.size(); count > most) {
        provisos.resize(most - 1);
        provisos.append(QObject::tr("and %1 more").arg(count - provisos.size()));
    }
    return provisos.join(", ");
}

QString hostAnswerText(const Definition& definition, const HostAnswer& answer) {
    const std::string& name = definition.host[answer.function].name;
    const std::string question = answer.arguments.empty() ? name : describeCall(name, answer.arguments);
    return QObject::tr("%1 is %2").arg(toQString(question), toQString(toLiteral(answer.value)));
}

QString conditionsText(const Definition& definition, std::span<const HostAnswer> answers,
                       std::span<const Value> rolls) {
    QStringList provisos;
    for (const HostAnswer& answer : answers) {
        provisos.append(hostAnswerText(definition, answer));
    }
    for (const Value& roll : rolls) {
        provisos.append(QObject::tr("a draw gives %1").arg(toQString(toLiteral(roll))));
    }
    return firstFewProvisos(provisos);
}

QString sentEventText(const Definition& definition, const std::string& name, std::span<const Value> params,
                      const Value& sender) {
    const auto event = std::ranges::find(definition.events, name, &Definition::Event::name);
    const QString text = toQString(event == definition.events.end() ? name : describeEvent(*event, params));
    return sender.isNobody()
               ? text
               : QObject::tr("%1 from %2").arg(text, toQString(writtenSender(sender, Value::nobody())));
}

QString reactionText(const Definition& definition, const PlayStep& step, const Reaction& reaction) {
    const int function = step.calls[reaction.call];
    const auto before = std::ranges::count(std::span(step.calls).first(reaction.call), function);
    const QString name = toQString(definition.host[function].name);
    const QString call =
        before == 0 ? name : QObject::tr("call %1 of %2").arg(QString::number(before + 1), name);
    if (reaction.kind == Reaction::Kind::Answer) {
        return QObject::tr("after %1, %2").arg(call, hostAnswerText(definition, reaction.answer));
    }
    if (reaction.kind == Reaction::Kind::Send) {
        return QObject::tr("during %1 the game sends %2")
            .arg(call, sentEventText(definition, reaction.event, reaction.params, reaction.sender));
    }
    return (reaction.kind == Reaction::Kind::Finish ? QObject::tr("%1 finishes at once")
                                                    : QObject::tr("%1 fails at once"))
        .arg(call);
}

QString callText(const Definition& definition, const PlayStep& step) {
    if (step.kind == PlayStep::Kind::Send) {
        return QObject::tr("send %1").arg(sentEventText(definition, step.event, step.params, step.sender));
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
    QStringList reactions;
    for (const Reaction& reaction : step.reactions) {
        reactions.append(reactionText(definition, step, reaction));
    }
    QStringList provisos{conditionsText(definition, step.answers, step.rolls), firstFewProvisos(reactions)};
    provisos.removeAll(QString());
    return provisos.isEmpty() ? deed : QString("%1 (%2)").arg(deed, provisos.join("; "));
}

QString lastAnswersText(const Definition& definition, const Play& play) {
    const QString provisos = conditionsText(definition, play.lastAnswers, {});
    return provisos.isEmpty() ? provisos : QObject::tr("in the end, %1").arg(provisos);
}

std::span<const PlayStep> stepsWorthListing(const Play& play) {
    const std::span<const PlayStep> steps = play.steps;
    const bool startsPlainly = !steps.empty() && steps[0].kind == PlayStep::Kind::Start &&
                               steps[0].transitions.empty() && steps[0].answers.empty() &&
                               steps[0].rolls.empty() && steps[0].reactions.empty();
    return steps.subspan(startsPlainly ? 1 : 0);
}

std::vector<PlayStep> stepsInBrief(const Play& play) {
    std::vector<HostAnswer> standing;
    const auto learn = [&standing](const HostAnswer& answer) {
        std::erase_if(standing, [&](const HostAnswer& old) {
            return old.function == answer.function && old.arguments == answer.arguments;
        });
        standing.push_back(answer);
    };
    std::vector<PlayStep> brief;
    for (PlayStep step : stepsWorthListing(play)) {
        std::erase_if(step.answers,
                      [&](const HostAnswer& answer) { return std::ranges::count(standing, answer) > 0; });
        std::ranges::for_each(step.answers, learn);
        for (const Reaction& reaction : step.reactions) {
            if (reaction.kind == Reaction::Kind::Answer) {
                learn(reaction.answer);
            }
        }
        const bool onlyWaits = step.kind == PlayStep::Kind::Wait && step.answers.empty() &&
                               step.rolls.empty() && step.reactions.empty();
        if (onlyWaits && !brief.empty() && brief.back().kind == PlayStep::Kind::Wait) {
            brief.back().milliseconds += step.milliseconds;
        } else {
            brief.push_back(std::move(step));
        }
    }
    return brief;
}

std::vector<StepStretch> shortenedSteps(const QStringList& texts, qsizetype most) {
    std::vector<StepStretch> stretches;
    for (qsizetype first = 0; first < texts.size(); first += stretches.back().count) {
        const QString& text = texts[first];
        const auto begin = texts.begin() + first;
        const qsizetype count =
            std::find_if(begin, texts.end(), [&](const QString& other) { return other != text; }) - begin;
        stretches.push_back(
            {first, count, count == 1 ? text : QString("%1 ×%2").arg(text, QString::number(count))});
    }
    if (std::ssize(stretches) > most) {
        // The end is kept, since that is where it happens.
        const auto middle = stretches.begin() + (most - 1) / 2;
        const auto end = stretches.end() - most / 2;
        middle->count = end->first - middle->first;
        middle->text = QObject::tr("… %1 more steps …").arg(middle->count);
        stretches.erase(middle + 1, end);
    }
    return stretches;
}

} // namespace statewick

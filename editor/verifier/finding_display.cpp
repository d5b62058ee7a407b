#include "editor/verifier/finding_display.h"

#include "editor/display/problem_display.h"
#include "editor/verifier/play_display.h"
#include "editor/widgets/qt_strings.h"

#include <QLocale>

namespace statewick {
namespace {

QString promiseOfRule(const Rule& rule) {
    const QString subject = toQString(rule.subject);
    if (!rule.whileCondition.empty()) {
        return LiveVerifier::tr("'%1' is handled whenever '%2' holds")
            .arg(subject, toQString(rule.whileCondition));
    }
    const QStringList sentences{LiveVerifier::tr("'%1' always holds"), LiveVerifier::tr("'%1' never holds"),
                                LiveVerifier::tr("'%1' can happen"),
                                LiveVerifier::tr("'%1' can always still happen"),
                                LiveVerifier::tr("'%1' is always handled")};
    return sentences[static_cast<int>(rule.kind.value_or(RuleKind::Always))].arg(subject);
}

QString verdictOnPromise(const QString& promise, Proof proof) {
    if (proof == Proof::Unproven) {
        return LiveVerifier::tr("Open: whether %1.").arg(promise);
    }
    return (proof == Proof::Proven ? LiveVerifier::tr("Proven: %1.")
                                   : LiveVerifier::tr("Broken: the promise that %1."))
        .arg(promise);
}

} // namespace

QString ruleTitle(int rule, const Compilation& compilation) {
    const Origin& origin = compilation.rules[rule];
    const Definition& definition = compilation.definition;
    const StateIndex scope = definition.rules[rule].scope;
    const QString number = QString::number(origin.element.index + 1);
    return origin.file == 0 ? LiveVerifier::tr("Rule %1").arg(number)
                            : LiveVerifier::tr("Rule %1 of %2")
                                  .arg(number, toQString(definition.tree.shortestReference(scope)));
}

QString findingTitle(const Finding& finding, const Compilation& compilation) {
    const QStringList titles{LiveVerifier::tr("Can get stuck"),
                             LiveVerifier::tr("Endless loop"),
                             LiveVerifier::tr("Fault"),
                             finding.rule < 0 ? QString() : ruleTitle(finding.rule, compilation),
                             LiveVerifier::tr("Event dropped"),
                             LiveVerifier::tr("Never entered"),
                             LiveVerifier::tr("Never taken"),
                             LiveVerifier::tr("Event ignored")};
    return titles[static_cast<int>(finding.code)];
}

Severity findingSeverity(const Finding& finding) {
    if (finding.isViolation()) {
        return Severity::Error;
    }
    // Most guards are there to make an event do nothing.
    return finding.code == FindingCode::GuardGap ? Severity::Hint : Severity::Warning;
}

QString findingSentence(const Finding& finding) {
    const QString message = toQString(finding.message);
    // A gap's begins with the name of a state, and a rule's may end with its note.
    const QString sentence =
        finding.code == FindingCode::GuardGap && finding.variant.empty() ? message : capitalised(message);
    return sentence.endsWith(".)") ? sentence : sentence + '.';
}

QString findingWay(const Finding& finding, const Definition& definition) {
    constexpr qsizetype mostPartsShown = 7;
    if (finding.scenario.empty()) {
        return {};
    }
    QStringList texts;
    for (const PlayStep& step : stepsInBrief(finding.play)) {
        texts.append(stepText(definition, step));
    }
    QStringList parts;
    for (const StepStretch& stretch : shortenedSteps(texts, mostPartsShown)) {
        parts.append(stretch.text);
    }
    parts.append(lastAnswersText(definition, finding.play));
    parts.removeAll(QString());
    return parts.isEmpty() ? LiveVerifier::tr("It happens at the start.")
                           : LiveVerifier::tr("How: %1").arg(parts.join(" → "));
}

Element elementShownFor(const Origin& origin, const Compilation& compilation) {
    return origin.file == 0 ? origin.element : compilation.parts[origin.part].anchor;
}

std::vector<Element> elementsOfFinding(const Finding& finding, const Compilation& compilation) {
    std::vector<Element> elements;
    const auto add = [&](const Origin& origin) {
        const Element element = elementShownFor(origin, compilation);
        if (std::ranges::count(elements, element) == 0) {
            elements.push_back(element);
        }
    };
    for (const StateIndex state : finding.states) {
        add(compilation.states[state]);
    }
    if (finding.transition >= 0) {
        add(compilation.transitions[finding.transition]);
    }
    if (elements.empty() && finding.rule >= 0) {
        add(compilation.rules[finding.rule]);
    }
    return elements;
}

QString ruleVerdictSentence(const Rule& rule, Proof proof) {
    return verdictOnPromise(promiseOfRule(rule), proof);
}

QString stuckVerdictSentence(Proof proof) {
    return verdictOnPromise(LiveVerifier::tr("the machine never gets stuck"), proof);
}

QString stateCountText(std::int64_t states) {
    return LiveVerifier::tr("States searched: %1.").arg(QLocale().toString(static_cast<qlonglong>(states)));
}

QString verdictSentence(const VerifiedChart& verified) {
    const Verification& result = verified.result;
    QString sentence = LiveVerifier::tr("Not proven: something stays open.");
    if (result.verdict == Proof::Proven) {
        sentence = LiveVerifier::tr("Proven: no game gets stuck, loops, faults or breaks a rule.");
    } else if (result.verdict == Proof::Violated) {
        sentence = LiveVerifier::tr("Something can go wrong.");
    } else if (verified.wasCancelled) {
        sentence = LiveVerifier::tr("Cancelled, so not proven.");
    } else if (result.wasCutShort && !verified.wasAskedFor) {
        sentence = LiveVerifier::tr("Not proven by a quick search. Verify goes much further.");
    }
    return sentence + ' ' + stateCountText(result.states);
}

Badges badgesFor(const std::vector<Problem>& problems, const VerifiedChart& verified) {
    Badges badges = badgesFor(problems);
    std::unordered_set<Id> deadEnds;
    for (const Problem& problem : problems) {
        if (problem.code == ProblemCode::DeadEnd) {
            deadEnds.insert(problem.anchor.id);
        }
    }
    const Definition& definition = verified.compilation->definition;
    std::unordered_set<StateIndex> neverEntered;
    for (const Finding& finding : verified.result.findings) {
        if (finding.code == FindingCode::NeverActive) {
            neverEntered.insert(finding.states.front());
        }
        // The badge of its source says it all.
        if (finding.code == FindingCode::NeverTaken &&
            neverEntered.contains(definition.transitions[finding.transition].source)) {
            continue;
        }
        for (const Element& element : elementsOfFinding(finding, *verified.compilation)) {
            // A dead end that the check has marked is as a rule just a state that is still being drawn.
            const bool isKnown = finding.code == FindingCode::Stuck && deadEnds.contains(element.id);
            addToBadge(badges, element.id, isKnown ? Severity::Warning : findingSeverity(finding),
                       finding.message);
        }
    }
    return badges;
}

} // namespace statewick

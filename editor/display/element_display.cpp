#include "editor/display/element_display.h"

#include "core/base/text.h"
#include "core/chart/edits/element_edits.h"
#include "core/chart/edits/tuning_edits.h"
#include "core/chart/identities.h"
#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {
namespace {

QString endsText(const ChartIndex& index, const Transition& transition) {
    const auto shortList = [&index](const References& references) {
        QStringList names;
        for (const std::string& reference : references) {
            const StateIndex state = index.resolve(reference);
            names.append(toQString(state == noState ? reference : index.tree().shortestReference(state)));
        }
        return names.join(", ");
    };
    return shortList(transition.from) + (transition.to.empty() ? "" : " → " + shortList(transition.to));
}

} // namespace

DeclarationWords wordsFor(DeclarationKind kind) {
    switch (kind) {
    case DeclarationKind::Enum:
        return {QObject::tr("Enum"), QObject::tr("Enums"),
                QObject::tr("A type whose values are a list of names, such as moods."), "enum", "Kind"};
    case DeclarationKind::Variable:
        return {QObject::tr("Variable"), QObject::tr("Variables"),
                QObject::tr("Data that each instance keeps for itself."), "variable", "variable"};
    case DeclarationKind::Constant:
        return {QObject::tr("Constant"), QObject::tr("Constants"),
                QObject::tr("A value, or a list of them, that never changes."), "constant", "constant"};
    case DeclarationKind::Event:
        return {QObject::tr("Event"), QObject::tr("Events"),
                QObject::tr("Something that happens, which transitions react to."), "event",
                standInEventName};
    case DeclarationKind::Host:
        return {QObject::tr("Game call"), QObject::tr("Game calls"),
                QObject::tr("A function that the game supplies: a command that it carries out, a question "
                            "that it answers, or a task that takes time."),
                "host", "call"};
    case DeclarationKind::Guard:
        return {QObject::tr("Guard"), QObject::tr("Guards"),
                QObject::tr("A condition with a name, to use in many places."), "guard", "guard"};
    case DeclarationKind::Action:
        break;
    }
    return {QObject::tr("Action"), QObject::tr("Actions"),
            QObject::tr("Statements with a name, to use in many places."), "action", "action"};
}

QString ruleExplanation() {
    return QObject::tr("A promise about the machine, which the verifier proves or breaks. It does not "
                       "change how the machine runs.");
}

QString variantExplanation() {
    return QObject::tr(
        "The same machine with other constants and first values, such as a rookie and a captain.");
}

QString declarationSummary(DeclarationKind kind, const Declaration& declaration) {
    std::string text = declaration.name;
    if (kind == DeclarationKind::Host || !declaration.params.empty()) {
        std::vector<std::string> params;
        std::ranges::transform(declaration.params, std::back_inserter(params), &Declaration::name);
        text += kind == DeclarationKind::Enum ? ": " + join(params, ", ") : '(' + join(params, ", ") + ')';
    }
    if (kind != DeclarationKind::Host && declaration.value) {
        const bool isEnumValue = !declaration.enumName.empty() && declaration.value->isString();
        text += " = " +
                (isEnumValue ? declaration.value->text() : toText(*declaration.value, JsonSpacing::Spaced));
    } else if (declaration.type) {
        text += ": " + declaration.typeName();
    } else if (declaration.isTask) {
        text += ": task";
    }
    constexpr qsizetype longest = 200;
    return toQString(text).left(longest);
}

QString stateIconName(const State& state) {
    if (isHistory(state.kind)) {
        return "history";
    }
    if (state.kind != StateKind::Ordinary) {
        return toQString(wordFor(state.kind));
    }
    return state.includedChart.empty() ? "state" : "chart";
}

QString elementTitle(const ChartIndex& index, const Element& element) {
    switch (element.kind) {
    case Element::Kind::State:
        return toQString(index.tree().shortestReference(index.indexOf(element.id)));
    case Element::Kind::Transition:
        return endsText(index, *index.findTransition(element.id));
    case Element::Kind::Declaration:
        return toQString(index.chart().declared(element.declarationKind)[element.index].name);
    case Element::Kind::Rule:
        return QObject::tr("Rule %1").arg(element.index + 1);
    case Element::Kind::Variant:
        return toQString((*index.chart().variants)[element.index].name);
    case Element::Kind::Note:
        return QObject::tr("Sticky note");
    case Element::Kind::Chart:
        break;
    }
    return QObject::tr("Chart");
}

DeclarationKind otherValueKind(DeclarationKind kind) {
    return kind == DeclarationKind::Variable ? DeclarationKind::Constant : DeclarationKind::Variable;
}

QString conversionCommandFor(DeclarationKind kind) {
    return kind == DeclarationKind::Variable ? QObject::tr("Make It a Constant")
                                             : QObject::tr("Make It a Variable");
}

void convertValueKind(ChartDocument& document, const Element& element) {
    const Chart before = document.chart();
    const DeclarationKind kind = otherValueKind(element.declarationKind);
    const bool isVariable = element.declarationKind == DeclarationKind::Variable;
    if (std::cmp_greater_equal(element.index, before.declared(element.declarationKind).size()) ||
        !document.tryApply(isVariable ? QObject::tr("Make a constant") : QObject::tr("Make a variable"),
                           isVariable
                               ? withVariableMadeConstant(before, element.index)
                               : withConstantMadeVariable(before, element.index, document.otherCharts()))) {
        return;
    }
    const Declaration& old = before.declared(element.declarationKind)[element.index];
    if (old.min || old.max || old.input != InputKind::None || old.isLocal) {
        emit document.done(QObject::tr("%1 is a constant now, so its min, max and options are gone.")
                               .arg(toQString(old.name)));
    }
    document.select({Element::declaration(kind, static_cast<int>(before.declared(kind).size()))});
}

bool duplicateVariant(ChartDocument& document, int index) {
    const bool isDone =
        document.tryApply(QObject::tr("Duplicate variant"), withVariantDuplicated(document.chart(), index));
    if (isDone) {
        document.select({Element::variant(index + 1)});
    }
    return isDone;
}

void removeListedElement(ChartDocument& document, const Element& element) {
    const Chart chart = withoutElement(document.index(), element, document.otherCharts());
    document.select({});
    document.apply(QObject::tr("Delete"), chart);
}

} // namespace statewick

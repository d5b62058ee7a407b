#include "editor/inspector/common_fields.h"

#include "editor/display/element_display.h"

namespace statewick {

void fillRuleForm(ChartForm& form, int index) {
    ChartDocument& document = form.document();
    const auto exists = [&document, index] { return std::cmp_less(index, document.chart().rules->size()); };
    const auto write = [&document, exists, index](const Rule& changed) {
        Chart chart = document.chart();
        if (exists()) {
            chart.rules.edit()[index] = changed;
        }
        return chart;
    };
    const Subject<Rule> rule{
        [&document, exists, index] { return exists() ? (*document.chart().rules)[index] : Rule(); }, write};
    const auto setKind = [](Rule& part, int kind) {
        part.kind = static_cast<RuleKind>(kind);
        part.whileCondition = part.kind == RuleKind::Handled ? part.whileCondition : "";
    };

    form.addNote(ruleExplanation());
    form.addChoice(
        {Form::tr("Promise"), {}},
        {Form::tr("This always holds"), Form::tr("This never holds"), Form::tr("This can happen"),
         Form::tr("This can always still happen"), Form::tr("This event is always handled")},
        rule.custom<int>([](const Rule& part) { return part.kind ? static_cast<int>(*part.kind) : -1; },
                         setKind));
    // The key that holds the subject is the rule's kind, so each kind has a field of its own.
    for (const char* key : Spelling<RuleKind>::words) {
        const std::optional<RuleKind> kind = fromWord<RuleKind>(key);
        form.addText({kind == RuleKind::Handled ? Form::tr("Event") : Form::tr("Condition"),
                      key,
                      {},
                      rule.when([kind](const Rule& part) { return part.kind == kind; })},
                     Form::Text::Expression, rule.bind(&Rule::subject));
    }
    const auto hasWhile = [](const Rule& part) {
        return part.kind == RuleKind::Handled || !part.whileCondition.empty();
    };
    form.addText({Form::tr("While"), "while", Form::tr("always"), rule.when(hasWhile)},
                 Form::Text::Expression, rule.bind(&Rule::whileCondition));
    addNoteField(form, rule.bind(&Rule::note));
    addUnknownKeys(form, rule.bind(&Rule::unknown));
}

} // namespace statewick

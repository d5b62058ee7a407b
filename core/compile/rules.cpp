#include "core/base/phrase.h"
#include "core/compile/passes.h"

namespace statewick::inline analysis {
namespace {

void compileRule(Compilation& compilation, CodeCompiler& code, const Rule& written, const Origin& origin) {
    if (!written.kind || trimmed(written.subject).empty()) {
        compilation.report(ProblemCode::BadStructure, origin, {},
                           phrase("this rule promises nothing; give it one of always, never, possible, "
                                  "alwaysPossible or handled"));
        return;
    }
    const Expectation condition = Expectation::of(Type::Bool, phraseForLater("a rule"));
    const char* key = wordFor(*written.kind).data();
    Definition::Rule rule{.kind = *written.kind, .note = written.note};
    if (rule.kind == RuleKind::Handled) {
        rule.event = written.subject;
        rule.condition = code.compile(written.whileCondition, condition, origin, "while");
        if (code.scope().findEvent(rule.event) < 0) {
            compilation.report(ProblemCode::UnknownName, origin, atKey(key),
                               code.scope().unknownEvent(rule.event));
        }
    } else {
        rule.condition = code.compile(written.subject, condition, origin, key);
        if (!written.whileCondition.empty()) {
            compilation.report(
                ProblemCode::BadStructure, origin, atKey("while"),
                phrase("only a 'handled' rule has a 'while'; put the condition into the rule itself"));
        }
    }
    compilation.definition.rules.push_back(std::move(rule));
}

} // namespace

/// An included chart's rules are promises about that chart alone, and are left out.
void compileRules(Compilation& compilation, CodeCompiler& code) {
    int index = 0;
    for (const Rule& rule : *compilation.files.front().chart.rules) {
        compileRule(compilation, code, rule, {0, Element::rule(index++)});
    }
}

} // namespace statewick::inline analysis

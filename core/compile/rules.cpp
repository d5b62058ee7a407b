#include "core/base/phrase.h"
#include "core/compile/passes.h"
#include "core/expr/lexer.h"

namespace statewick::inline analysis {
namespace {

/// An included chart promises nothing about the time when it is not active.
SharedCode whileActive(const Definition& definition, const Definition::Rule& rule) {
    if (rule.scope == rootState || rule.kind == RuleKind::AlwaysPossible ||
        (rule.condition && rule.condition->tree.op == Op::Absent)) {
        return rule.condition;
    }
    const Node isActive{Op::InState, Type::Bool, rule.scope};
    const std::string test = "in(" + spellStateReference(definition.tree.shortestReference(rule.scope)) + ')';
    if (!rule.condition) {
        return std::make_shared<Code>(Code{test, isActive});
    }
    const std::string text = " (" + rule.condition->text + ')';
    return std::make_shared<Code>(
        rule.kind == RuleKind::Always
            ? Code{"not " + test + " or" + text,
                   makeNode(Op::Or, Type::Bool, makeNode(Op::Not, Type::Bool, isActive),
                            rule.condition->tree)}
            : Code{test + " and" + text, makeNode(Op::And, Type::Bool, isActive, rule.condition->tree)});
}

void compileRule(Compilation& compilation, CodeCompiler& code, const Rule& written, const Origin& origin) {
    if (!written.kind || trimmed(written.subject).empty()) {
        compilation.report(ProblemCode::BadStructure, origin, {},
                           phrase("this rule promises nothing; give it one of always, never, possible, "
                                  "alwaysPossible or handled"));
        return;
    }
    const Expectation condition = Expectation::of(Type::Bool, phraseForLater("a rule"));
    const char* key = wordFor(*written.kind).data();
    Definition::Rule rule{
        .kind = *written.kind, .note = written.note, .scope = compilation.parts[origin.part].root()};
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
    rule.condition = whileActive(compilation.definition, rule);
    compilation.definition.rules.push_back(std::move(rule));
    compilation.rules.push_back(origin);
}

} // namespace

/// The chart's own come first.
void compileRules(Compilation& compilation, CodeCompiler& code) {
    for (int part = 0; std::cmp_less(part, compilation.parts.size()); ++part) {
        const int file = compilation.parts[part].file;
        int index = 0;
        for (const Rule& rule : *compilation.files[file].chart.rules) {
            compileRule(compilation, code, rule, {file, Element::rule(index++), part});
        }
    }
}

} // namespace statewick::inline analysis

#include "core/chart/rewrite.h"

namespace statewick::inline charts {
namespace {

/// Each step reads the old value and asks for an editable copy only when it has something to change.
class Rewriter {
public:
    explicit Rewriter(const Rewrite& rewrite) : m_rewrite(rewrite) {}

    void state(Shared<State>& handle, const State* parent = nullptr) const {
        update(handle, &State::initial, references(handle->initial, &*handle));
        update(handle, &State::historyDefault, references(handle->historyDefault, parent));
        for (const auto block : {&State::entry, &State::exit, &State::tick}) {
            update(handle, block, code((*handle).*block, CodeKind::Block));
        }
        for (const auto expression : {&State::leaveIf, &State::task}) {
            update(handle, expression, code((*handle).*expression, CodeKind::Expression));
        }
        std::vector<Setting> settings = handle->with;
        for (Setting& setting : settings) {
            setting.code = code(setting.code, CodeKind::Expression);
        }
        update(handle, &State::with, std::move(settings));
        for (std::size_t index = 0; index < handle->children.size(); ++index) {
            Shared<State> child = handle->children[index];
            state(child, &*handle);
            if (!child.sharesWith(handle->children[index])) {
                handle.edit().children[index] = std::move(child);
            }
        }
    }

    /// Returns whether the transition survives.
    bool transition(Shared<Transition>& handle) const {
        const Shared<Transition> before = handle;
        update(handle, &Transition::from, each(handle->from, &Rewriter::source));
        update(handle, &Transition::except, references(handle->except));
        update(handle, &Transition::to, references(handle->to));
        update(handle, &Transition::on, each(handle->on, &Rewriter::event));
        for (const auto expression :
             {&Transition::after, &Transition::guard, &Transition::weight, &Transition::cooldown}) {
            update(handle, expression, code((*handle).*expression, CodeKind::Expression));
        }
        update(handle, &Transition::action, code(handle->action, CodeKind::Block));
        return handle->from.empty() == before->from.empty() && handle->to.empty() == before->to.empty() &&
               handle->on.empty() == before->on.empty();
    }

    void namedCode(Chart& chart, DeclarationKind kind, CodeKind codeKind) const {
        for (std::size_t index = 0; index < chart.declared(kind).size(); ++index) {
            std::string text = code(chart.declared(kind)[index].code, codeKind);
            if (text != chart.declared(kind)[index].code) {
                chart.editDeclared(kind)[index].code = std::move(text);
            }
        }
    }

    Rule rule(Rule rule) const {
        const bool namesEvent = rule.kind == RuleKind::Handled;
        rule.subject = namesEvent ? event(rule.subject).value_or(rule.subject)
                                  : code(rule.subject, CodeKind::Expression);
        rule.whileCondition = code(rule.whileCondition, CodeKind::Expression);
        return rule;
    }

private:
    using Replacement = std::optional<std::string>;

    template <class Owner, class Field>
    static void update(Shared<Owner>& handle, Field Owner::*field, Field value) {
        if ((*handle).*field != value) {
            handle.edit().*field = std::move(value);
        }
    }

    std::string code(const std::string& text, CodeKind kind) const {
        return m_rewrite.code && !text.empty() ? m_rewrite.code(text, kind) : text;
    }

    Replacement reference(const std::string& text, const State* owner = nullptr) const {
        return m_rewrite.reference ? m_rewrite.reference(text, owner) : text;
    }

    Replacement source(const std::string& text) const {
        const std::optional<std::string_view> scope = wildcardScope(text);
        if (!scope) {
            return reference(text);
        }
        const Replacement replaced = scope->empty() ? std::string() : reference(std::string(*scope));
        return replaced ? Replacement(wildcardFor(*replaced)) : std::nullopt;
    }

    Replacement event(const std::string& text) const {
        if (!text.starts_with(doneEventPrefix)) {
            return m_rewrite.event ? m_rewrite.event(text) : text;
        }
        const Replacement replaced = reference(text.substr(doneEventPrefix.size()));
        return replaced ? Replacement(std::string(doneEventPrefix) + *replaced) : std::nullopt;
    }

    References references(const References& texts, const State* owner = nullptr) const {
        return each(texts, [owner](const Rewriter* self, const std::string& text) {
            return self->reference(text, owner);
        });
    }

    template <class Replace>
    std::vector<std::string> each(const std::vector<std::string>& texts, Replace replace) const {
        std::vector<std::string> kept;
        for (const std::string& text : texts) {
            if (Replacement replaced = std::invoke(replace, this, text)) {
                kept.push_back(std::move(*replaced));
            }
        }
        return kept;
    }

    const Rewrite& m_rewrite;
};

} // namespace

Chart rewritten(const Chart& chart, const Rewrite& rewrite) {
    const Rewriter rewriter(rewrite);
    Chart result = chart;
    rewriter.state(result.root);

    std::vector<Shared<Transition>> transitions;
    for (Shared<Transition> transition : *chart.transitions) {
        if (rewriter.transition(transition)) {
            transitions.push_back(std::move(transition));
        } else {
            result.layout.erase(transition->id);
        }
    }
    if (transitions != *chart.transitions) {
        result.transitions = std::move(transitions);
    }

    rewriter.namedCode(result, DeclarationKind::Guard, CodeKind::Expression);
    rewriter.namedCode(result, DeclarationKind::Action, CodeKind::Block);
    std::vector<Rule> rules;
    for (const Rule& rule : *chart.rules) {
        rules.push_back(rewriter.rule(rule));
    }
    if (rules != *chart.rules) {
        result.rules = std::move(rules);
    }
    return result;
}

} // namespace statewick::inline charts

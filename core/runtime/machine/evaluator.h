#pragma once

#include "core/runtime/machine/step_context.h"

namespace statewick {

/// Computes expressions. After a fault it gives zeros, and neither asks the host nor draws random numbers.
class Evaluator {
public:
    explicit Evaluator(const StepContext& context) : m_context(context) {}

    /// Computes an int, or a bool as 0 or 1.
    std::int32_t integer(const Node& node) {
        if (node.op == Op::Variable) {
            return m_context.variables[node.index].asInt();
        }
        return node.op == Op::Literal ? node.literal.asInt() : computeInteger(node);
    }
    bool truth(const Node& node) { return integer(node) != 0; }
    Value value(const Node& node);

    /// Computes `random(low, high)`. The host may supply the number.
    std::int32_t draw(std::int32_t low, std::int32_t high);

    bool failed() const { return m_failed; }
    /// Returns what went wrong, and clears the fault.
    std::string takeFailure() {
        m_failed = false;
        return m_context.workspace.failure;
    }

    /// The values of some expressions, kept on the workspace's stack for as long as this lives.
    class Arguments {
    public:
        Arguments(Evaluator& evaluator, std::span<const Node> nodes) {
            if (nodes.size() == 1) {
                m_only = evaluator.stored(nodes.front());
            }
            if (!m_only && !nodes.empty()) {
                push(evaluator, nodes);
            }
        }
        ~Arguments() {
            if (m_stack) {
                m_stack->resize(m_begin);
            }
        }
        Arguments(const Arguments&) = delete;
        Arguments& operator=(const Arguments&) = delete;

        /// Valid until the next expression is evaluated.
        std::span<const Value> values() const {
            return m_stack ? std::span<const Value>(*m_stack).subspan(m_begin)
                           : std::span(m_only, m_only ? 1 : 0);
        }

    private:
        void push(Evaluator& evaluator, std::span<const Node> nodes);

        /// A single stored value is not copied, because threads would contend for a text's reference count.
        const Value* m_only = nullptr;
        std::vector<Value>* m_stack = nullptr;
        std::size_t m_begin = 0;
    };

private:
    /// Where a variable, a constant or a literal lies; null for any other node.
    const Value* stored(const Node& node) const {
        if (node.op == Op::Variable) {
            return &m_context.variables[node.index];
        }
        if (node.op == Op::Constant) {
            return &m_context.definition.constants[node.index].values.front();
        }
        return node.op == Op::Literal ? &node.literal : nullptr;
    }
    /// Null if the current event has no such param.
    const Value* param(const Node& node) const;
    std::int32_t computeInteger(const Node& node);
    std::int32_t rareInteger(const Node& node);
    std::int32_t divide(const Node& node);
    bool compare(const Node& node);
    bool isSameText(const Node& left, const Node& right);
    bool chance(double probability);
    double real(const Node& node);
    Value text(const Node& node);
    Value translated(const Node& node);
    /// What a `{name}` in translated text stands for, if anything.
    std::optional<std::string> placeholder(std::string_view name, std::span<const Node> prefixes) const;
    /// Computes the operations that work alike for every type.
    Value fetch(const Node& node);
    Value item(const Node& node);
    Value query(const Node& node);
    Value convertAnswer(const Node& query, const std::optional<Value>& answer);
    /// Tells the observer, if there is one, that `value` was read. Returns it.
    Value reported(const Node& node, std::span<const Value> arguments, Value value) const;
    void fail(std::string_view reason);
    void failDividing();

    const StepContext& m_context;
    bool m_failed = false;
};

} // namespace statewick

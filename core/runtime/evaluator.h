#pragma once

#include "step_context.h"

namespace statewick {

/// Computes expressions. After a fault it gives zeros, and neither asks the host nor draws random numbers.
class Evaluator {
public:
    explicit Evaluator(const StepContext& context) : m_context(context) {}

    /// Of an int; or of a bool, as 0 or 1.
    std::int32_t integer(const Node& node) {
        if (node.op == Op::Variable) {
            return m_context.state.values[node.index].asInt();
        }
        return node.op == Op::Literal ? node.literal.asInt() : computeInteger(node);
    }
    bool truth(const Node& node) { return integer(node) != 0; }
    Value value(const Node& node);
    /// As truth(), telling the observer what each part came to.
    bool observedTruth(const Node& node);

    /// `random(low, high)`, from the host if it wishes.
    std::int32_t draw(std::int32_t low, std::int32_t high);

    bool failed() const { return !m_failure.empty(); }
    /// What went wrong. The evaluator is then fit for use again.
    std::string takeFailure() { return std::exchange(m_failure, {}); }

    /// The values of some expressions, kept on the workspace's stack for as long as this lives.
    class Arguments {
    public:
        Arguments(Evaluator& evaluator, std::span<const Node> nodes);
        ~Arguments() { m_stack.resize(m_begin); }
        Arguments(const Arguments&) = delete;
        Arguments& operator=(const Arguments&) = delete;

        /// Good until the next expression is evaluated.
        std::span<const Value> values() const { return std::span(m_stack).subspan(m_begin); }

    private:
        std::vector<Value>& m_stack;
        std::size_t m_begin;
    };

private:
    std::int32_t computeInteger(const Node& node);
    std::int32_t rareInteger(const Node& node);
    std::int32_t divide(const Node& node);
    bool compare(const Node& node);
    bool chance(double probability);
    double real(const Node& node);
    Value text(const Node& node);
    /// The operations that work alike for every type.
    Value fetch(const Node& node);
    Value item(const Node& node);
    Value query(const Node& node);
    Value ask(const Node& node, std::span<const Value> arguments);
    bool observedPart(const Node& node, int depth);
    void reportReadings(const Node& node);
    /// Tells the observer, if there is one, and returns `value`.
    Value reported(const Node& node, std::span<const Value> arguments, Value value) const;
    void fail(std::string_view reason);
    void failDividing();

    const StepContext& m_context;
    std::string m_failure;
};

} // namespace statewick

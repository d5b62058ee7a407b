#pragma once

#include "core/import/code/symbols.h"

#include <functional>

namespace statewick::importing {

/// Writes foreign expressions in the chart's language. Each function gives nothing where that cannot say
/// the same.
class ExpressionWriter {
public:
    /// Operator precedence, loosest first.
    enum class Binding : std::uint8_t { Choice, Or, And, Equality, Comparison, Sum, Product, Unary, Atom };

    struct Text {
        std::string text;
        Type type;
        Binding binding = Binding::Atom;

        /// The text, in brackets if it binds more loosely than `least`.
        std::string within(Binding least) const { return binding < least ? '(' + text + ')' : text; }
    };
    using Written = std::optional<Text>;

    /// Gives the reference for what an InState names, or nothing.
    using StateFinder = std::function<std::optional<std::string>(const ForeignCode&)>;

    using AttemptWriter = std::function<Written(const ForeignCode&)>;

    ExpressionWriter(Symbols& symbols, StateFinder findState, AttemptWriter writeAttempt,
                     bool hasFalsyValues);

    /// In a trial nothing counts as called or read. Returns whether it was in one before.
    bool setTrial(bool isTrial) { return std::exchange(m_isTrial, isTrial); }
    bool isTrial() const { return m_isTrial; }

    Written value(const ForeignCode& code);
    /// Writes an expression that has `type`, or a type that widens to it.
    Written valueOf(Type type, const ForeignCode& code);
    Written condition(const ForeignCode& code);
    Written delay(const ForeignCode& code);
    /// `name(a, b)`, with a zero for each param that this call leaves out.
    std::optional<std::string> call(FunctionSymbol& function, const ForeignCode& code);

    static Written asString(Written operand);

    /// The params that were read since this was last called.
    std::vector<std::string> takeParamsRead() { return std::exchange(m_paramsRead, {}); }

private:
    Written named(const ForeignCode& code);
    Written eventField(const ForeignCode& code);
    Written item(const ForeignCode& code);
    Written logic(const ForeignCode& code, bool isCondition);
    Written binary(const ForeignCode& code);
    Written conditional(const ForeignCode& code);
    Written builtIn(const ForeignCode& code);
    Written rounding(const ForeignCode& code);
    const VariableSymbol* listNamedBy(const ForeignCode& code);

    Symbols& m_symbols;
    StateFinder m_findState;
    AttemptWriter m_writeAttempt;
    bool m_hasFalsyValues;
    bool m_isTrial = false;
    std::vector<std::string> m_paramsRead;
};

} // namespace statewick::importing

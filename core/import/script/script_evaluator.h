#pragma once

#include "core/import/model/foreign_machine.h"
#include "core/import/model/words.h"
#include "core/import/script/script_names.h"
#include "core/import/script/script_value.h"

#include <deque>
#include <functional>
#include <unordered_set>

namespace statewick::importing {

/// One name of a function that is being written out, and those before it.
struct ScriptScope {
    std::string_view name;
    ScriptValue value;
    const ScriptScope* outer = nullptr;
};

/// Partial evaluation: puts a file's constants and small functions in the places where they are named. It has
/// no loops, no assignment and nothing from outside, so no code is run.
class ScriptEvaluator {
public:
    ScriptEvaluator(const ScriptTokens& tokens, const ScriptNames& names);

    /// The expression that starts at a token.
    ScriptValue evaluateAt(TokenIndex start);
    /// What a Function gives for these arguments. Any other value gives itself.
    ScriptValue apply(const ScriptValue& function, const std::vector<ScriptValue>& arguments);
    ScriptValue record(std::vector<ScriptMember> members) {
        return holding(ValueKind::Record, nullptr, std::move(members));
    }

    /// A value that is used as a name. One from another file is guessed, which is listed. Nothing if it is
    /// none.
    std::optional<std::string> nameOf(const ScriptValue& value);
    /// Plain data. `code` gives what stands for any other value.
    Json dataOf(const ScriptValue& value, const std::function<Json(const ScriptValue&)>& code, int depth = 0);
    std::size_t offsetOf(const ScriptValue& value) const;

    /// Counts work against a limit that grows with the file. False once that is used up.
    bool spend(std::size_t steps = 1);
    /// Set if the limit was reached, and what was evaluated is therefore incomplete.
    std::optional<Error> refusal() const;

    void lose(const ScriptValue& value, std::string message);
    const std::vector<ForeignLoss>& losses() const { return m_losses; }
    void resetLosses(const std::vector<ForeignLoss>& losses);

private:
    /// The statements that are still to come in one block, and those around it.
    struct Continuation {
        std::span<const ScriptNode> statements;
        const Continuation* outer = nullptr;
        /// What the statements of `outer` can name.
        const ScriptScope* outerScope = nullptr;
    };

    ScriptValue evaluate(const ScriptNode& node, const ScriptScope* scope);
    ScriptValue evaluateByKind(const ScriptNode& node, const ScriptScope* scope);
    ScriptValue holding(ValueKind kind, const ScriptNode* node, std::vector<ScriptMember> parts);
    ScriptValue named(const ScriptNode& node, const ScriptScope* scope);
    std::vector<ScriptMember> itemsOf(std::span<const ScriptNode> nodes, const ScriptScope* scope);
    ScriptValue object(const ScriptNode& node, const ScriptScope* scope);
    ScriptValue memberOf(const ScriptValue& object, const std::string& key, const ScriptNode& node);
    ScriptValue call(const ScriptNode& node, const ScriptScope* scope);
    ScriptValue branch(const ScriptValue& test, const ScriptNode& node,
                       const std::function<ScriptValue(bool)>& way);
    const ScriptScope* bind(const ScriptNode& pattern, const ScriptValue& value, const ScriptScope* scope);
    ScriptValue run(Continuation rest, const ScriptScope* scope);
    ScriptValue runFirst(const Continuation& rest, const ScriptScope* scope);

    const ScriptTokens& m_tokens;
    const ScriptNames& m_names;
    // Values point into these.
    std::deque<ScriptNode> m_nodes;
    std::deque<std::vector<ScriptMember>> m_parts;
    std::deque<ScriptScope> m_scopes;
    std::unordered_map<const ScriptDeclaration*, ScriptValue> m_constants;
    /// The keys of each large Record that was looked into.
    std::unordered_map<const ScriptMember*, std::unordered_map<std::string_view, const ScriptValue*>>
        m_indexes;
    NamesOfTexts m_guesses;
    std::unordered_set<std::string> m_listed;
    std::vector<ForeignLoss> m_losses;
    std::size_t m_stepsLeft;
    int m_depth = 0;
    int m_callDepth = 0;
};

} // namespace statewick::importing

#pragma once

#include "core/import/code/expression_writer.h"

namespace statewick::importing {

/// For each event, the names of its params.
using EventParams = OrderedMap<OrderedMap<bool>>;

/// Writes whole guards, delays and blocks in the chart's language, and tells the machine what is lost.
class CodeWriter {
public:
    /// The events that blocks send are added to `events`.
    CodeWriter(ForeignMachine& machine, Symbols& symbols, EventParams& events,
               ExpressionWriter::StateFinder findState);

    /// Sets the element that losses are recorded on from here on.
    void writeFor(NoteOwner owner, std::size_t offset);

    // A condition or a delay that is lost becomes a question to the game. A lost statement is left out.
    std::string guard(const ForeignCode& code);
    std::string delay(const ForeignCode& code);
    std::string block(const ForeignCode& code);
    /// Arguments that are lost are left out.
    std::string task(const ForeignCode& code);

    std::vector<std::string> takeParamsRead() { return m_expressions.takeParamsRead(); }

    /// The guards or the actions that attempts have given a name.
    std::vector<Declaration> takeNamed(DeclarationKind kind) {
        return std::exchange(kind == DeclarationKind::Guard ? m_guards : m_actions, {});
    }

private:
    using Lines = std::vector<std::string>;

    void addStatement(const ForeignCode& code, Lines& lines);
    ExpressionWriter::Written attemptedValue(const ForeignCode& attempt);
    void addAttempt(const ForeignCode& attempt, Lines& lines);
    /// Whether `write` loses nothing. It leaves no trace.
    bool passesTrial(const std::function<void()>& write);
    void listStandIn(const ForeignCode& attempt, const FunctionSymbol& function);
    std::string branches(const ForeignCode& code);
    std::optional<std::string> simpleStatement(const ForeignCode& code);
    std::optional<std::string> assignment(const ForeignCode& code);
    std::optional<std::string> event(const ForeignCode& code);
    std::optional<std::string> log(const ForeignCode& code);
    std::string askTheGame(const ForeignCode& code, Type type);
    /// The piece of the file that `code` is, or is part of.
    const ForeignCode& pieceOf(const ForeignCode& code) const;
    void lose(const ForeignCode& piece, std::string message);

    ForeignMachine& m_machine;
    Symbols& m_symbols;
    EventParams& m_events;
    ExpressionWriter m_expressions;
    NoteOwner m_owner;
    std::size_t m_offset = 0;
    const ForeignCode* m_piece = nullptr;
    const ForeignCode* m_lastLost = nullptr;
    std::vector<Declaration> m_guards;
    std::vector<Declaration> m_actions;
    /// The calls that attempts have declared as named code, or have listed.
    std::unordered_set<const FunctionSymbol*> m_named;
    std::unordered_set<const FunctionSymbol*> m_listed;
    bool m_hasTrialFailed = false;
    // Counts of statements, to tell a block that has only calls of the game in place of its own.
    int m_translated = 0;
    int m_stoodIn = 0;
};

} // namespace statewick::importing

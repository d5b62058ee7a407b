#include "core/scenario/scenario_line.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/expr/suggest.h"
#include "core/runtime/saving/saved_machine.h"

#include <algorithm>
#include <limits>

namespace statewick::inline analysis {
namespace {

/// A file's name is not made of tokens: it runs to the end of the line, or to a comment after a space.
std::string fileNameIn(std::string_view rest) {
    const std::vector<Token> tokens = tokenize(rest);
    if (tokens.front().kind == Token::Kind::String) {
        return tokens.front().text;
    }
    return std::string(trimmed(rest.substr(0, std::min(rest.find(" #"), rest.find("\t#")))));
}

class LineParser {
public:
    explicit LineParser(std::string_view code) : m_cursor(code, CodeKind::Expression) {}

    Result<ScenarioLine, CodeError> parse() {
        m_line.span.begin = m_cursor.peek().span.begin;
        if (!m_cursor.atEnd()) {
            m_cursor.accept("during") ? commandInsideCall() : command();
            m_cursor.expectEnd();
        }
        if (m_cursor.error()) {
            return *m_cursor.error();
        }
        m_line.span.end = m_cursor.lastEnd();
        return std::move(m_line);
    }

private:
    using Kind = ScenarioLine::Kind;

    void command() {
        static constexpr std::pair<std::string_view, Kind> words[] = {
            {"setup", Kind::Setup},         {"stub", Kind::Stub},
            {"seed", Kind::Seed},           {"roll", Kind::Roll},
            {"send", Kind::Send},           {"step", Kind::Step},
            {"wait", Kind::Wait},           {"set", Kind::Set},
            {"expect", Kind::Expect},       {"jump", Kind::Jump},
            {"variant", Kind::Variant},     {"finish", Kind::Finish},
            {"fail", Kind::Fail},           {"start", Kind::Start},
            {"reset", Kind::Reset},         {"self", Kind::Self},
            {"translate", Kind::Translate}, {"fault", Kind::Fault}};
        if (m_cursor.peek().kind == Token::Kind::Invalid) {
            return m_cursor.failExpecting(phrase("a command"));
        }
        Suggestion suggestion(m_cursor.peek().text);
        suggestion.consider("during");
        for (const auto& [word, kind] : words) {
            if (m_cursor.accept(word)) {
                m_line.kind = kind;
                return operands();
            }
            suggestion.consider(word);
        }
        m_cursor.fail(phrase("this line cannot be understood; {}",
                             suggestion.advice(
                                 phrase("start it with chart, variant, setup, stub, seed, roll, send, "
                                        "step, wait, set, finish, fail, during, jump, restore or expect"))),
                      m_cursor.peek().span);
    }

    void hook() {
        const Token word = m_cursor.take();
        m_line.hook = word.text;
        if (word.is("enter") || word.is("leave") || word.is("change")) {
            m_line.during = state();
        } else if (word.is("cancel")) {
            m_line.during = m_cursor.takeName(Syntax::Kind::Name, {}, phrase("the name of a task"));
        } else if (word.is("message") || word.is("log") || word.is("fault")) {
            m_line.during = Syntax();
        } else {
            m_cursor.fail(
                phrase("there is no such hook; write enter, leave, change, cancel, message, log or fault"),
                word.span);
        }
    }

    Syntax state() { return m_cursor.takeName(Syntax::Kind::InState, "/", phrase("the name of a state")); }

    std::string text(std::string_view wanted) {
        if (m_cursor.peek().kind != Token::Kind::String) {
            m_cursor.failExpecting(wanted);
            return {};
        }
        return m_cursor.take().text;
    }

    void commandInsideCall() {
        if (m_cursor.peek().is("on") && m_cursor.peek(1).kind == Token::Kind::Word) {
            m_cursor.take();
            hook();
        } else {
            m_line.during = m_cursor.takeName(Syntax::Kind::Name, {}, phrase("a game call"));
        }
        if (m_cursor.peek().kind == Token::Kind::Number) {
            const Token number = m_cursor.take();
            if (number.isFloat || number.number < 1 || number.number > std::numeric_limits<int>::max()) {
                return m_cursor.fail(phrase("calls are counted from 1; write a whole number, 1 or more"),
                                     number.span);
            }
            m_line.callsBefore = static_cast<int>(number.number) - 1;
        }
        m_cursor.expect(":");
        if (m_line.hook == "leave" && m_cursor.accept("veto")) {
            m_line.kind = Kind::Veto;
            return;
        }
        const auto comesNext = [this](const char* word) { return m_cursor.peek().is(word); };
        if (std::ranges::none_of(std::array{"send", "set", "stub", "step", "wait", "finish", "fail"},
                                 comesNext)) {
            return m_cursor.fail(
                phrase("inside a call the game can only send, set, stub, step, wait, finish or fail"),
                m_cursor.peek().span);
        }
        command();
    }

    void value() { m_line.values.push_back(parseExpression(m_cursor)); }

    void nameOrCall(std::string_view wanted) {
        m_line.subject = m_cursor.takeName(Syntax::Kind::Name, {}, wanted);
        if (m_cursor.peek().is("(")) {
            m_line.subject.kind = Syntax::Kind::Call;
            parseCallArguments(m_cursor, m_line.subject);
        }
    }

    void operands() {
        switch (m_line.kind) {
        case Kind::Setup:
        case Kind::Set:
            m_line.subject = m_cursor.takeName(Syntax::Kind::Name, ".", phrase("a variable"));
            m_cursor.expect("=");
            return value();
        case Kind::Stub:
            nameOrCall(phrase("a host query"));
            m_cursor.expect("=");
            return value();
        case Kind::Variant:
            m_line.subject = m_cursor.takeName(Syntax::Kind::Name, {}, phrase("the name of a variant"));
            return;
        case Kind::Finish:
        case Kind::Fail:
            m_line.subject = m_cursor.takeName(Syntax::Kind::Name, {}, phrase("the name of a task"));
            if (m_cursor.accept("in")) {
                return m_line.values.push_back(state());
            }
            return m_cursor.peek().kind == Token::Kind::Number ? value() : void();
        case Kind::Self:
            m_line.subject = m_cursor.takeName(Syntax::Kind::Name, {}, phrase("the name of an agent"));
            return;
        case Kind::Fault:
            m_line.subject.name = text(phrase("a message in quotes"));
            return;
        case Kind::Translate:
            m_line.subject.name = text(phrase("a text in quotes"));
            m_cursor.expect("=");
            return value();
        case Kind::Seed:
            return seed();
        case Kind::Roll:
            do {
                value();
            } while (m_cursor.accept(","));
            return;
        case Kind::Send:
            return event();
        case Kind::Jump:
            m_line.subject = state();
            return;
        case Kind::Wait:
            return value();
        case Kind::Expect:
            return expectation();
        default:
            return;
        }
    }

    void seed() {
        constexpr double largestExact = 9007199254740992.0;
        const Token& token = m_cursor.peek();
        if (token.kind == Token::Kind::Number && !token.isFloat && token.number <= largestExact &&
            m_cursor.peek(1).kind == Token::Kind::End) {
            m_line.seed = static_cast<std::uint64_t>(m_cursor.take().number);
        } else {
            value();
        }
    }

    void event() {
        // A built-in event is no syntax error: it is input for the machine to refuse.
        const bool isBuiltIn =
            m_cursor.peek().kind == Token::Kind::Invalid && m_cursor.peek().text.starts_with("'@'");
        if (isBuiltIn) {
            m_cursor.take();
        }
        m_line.subject = parseEvent(m_cursor, Syntax::Kind::Send);
        if (isBuiltIn) {
            m_line.subject.name = std::string("@").append(m_line.subject.name);
        }
        if (m_cursor.accept("from")) {
            const bool isQuoted = m_cursor.peek().kind == Token::Kind::String;
            m_line.sender = m_cursor.takeName(isQuoted ? Syntax::Kind::Literal : Syntax::Kind::Name, {},
                                              phrase("the name of an agent"));
        }
    }

    void expectation() {
        const bool isLastWord = m_cursor.peek(1).kind == Token::Kind::End;
        const bool isNegated = m_cursor.peek().is("not") && m_cursor.peek(1).is("called");
        const Token& afterCalled = m_cursor.peek(isNegated ? 2 : 1);
        const bool namesCommand =
            afterCalled.kind == Token::Kind::String ||
            (afterCalled.kind == Token::Kind::Word && !isReservedWord(afterCalled.text));
        if (isLastWord && (m_cursor.peek().is("accepted") || m_cursor.peek().is("refused"))) {
            m_line.kind = m_cursor.take().is("accepted") ? Kind::ExpectAccepted : Kind::ExpectRefused;
        } else if ((isNegated || m_cursor.peek().is("called")) &&
                   (namesCommand || afterCalled.kind == Token::Kind::End)) {
            m_line.kind = m_cursor.accept("not") ? Kind::ExpectNotCalled : Kind::ExpectCalled;
            m_cursor.take();
            if (namesCommand) {
                nameOrCall(phrase("a host command"));
            }
        } else if (m_cursor.peek().kind == Token::Kind::String && m_cursor.peek(1).is("=")) {
            m_line.kind = Kind::ExpectValue;
            m_line.subject = m_cursor.takeName(Syntax::Kind::Name, {}, phrase("a variable"));
            m_cursor.take();
            value();
        } else {
            value();
        }
    }

    TokenCursor m_cursor;
    ScenarioLine m_line;
};

} // namespace

std::string_view withoutComment(std::string_view line) {
    for (const Token& token : tokenize(line)) {
        if (token.kind == Token::Kind::Invalid && line[token.span.begin] == '#') {
            return line.substr(0, token.span.begin);
        }
    }
    return line;
}

Result<ScenarioLine, CodeError> parseScenarioLine(std::string_view line) {
    const std::string_view content = trimmed(line);
    if (content.starts_with("chart ") || content.starts_with("chart\t")) {
        return ScenarioLine{ScenarioLine::Kind::Chart,
                            {.name = fileNameIn(content.substr(content.find_first_of(" \t")))}};
    }
    if (const std::string_view word = content.substr(0, content.find_first_of(" \t"));
        word == "restore" || word == "checkpoint") {
        const std::string_view save = trimmed(content.substr(word.size()));
        const auto begin = static_cast<std::size_t>(content.data() - line.data());
        const Span span{begin, begin + content.size()};
        return ScenarioLine{.kind = word == "restore" ? ScenarioLine::Kind::Restore
                                                      : ScenarioLine::Kind::Checkpoint,
                            .subject = {.name = std::string(save)},
                            .span = span};
    }
    return LineParser(withoutComment(line)).parse();
}

bool asksAboutCalls(std::string_view scenario) {
    return std::ranges::any_of(split(scenario, '\n'), [](const std::string& text) {
        if (text.find("called") == std::string::npos) {
            return false;
        }
        const Result<ScenarioLine, CodeError> line = parseScenarioLine(text);
        return line && (line->kind == ScenarioLine::Kind::ExpectCalled ||
                        line->kind == ScenarioLine::Kind::ExpectNotCalled);
    });
}

std::optional<std::pair<std::string, std::string>> chartSavedIn(std::string_view scenario) {
    for (const std::string& text : split(scenario, '\n')) {
        const Result<ScenarioLine, CodeError> line = parseScenarioLine(text);
        if (line &&
            (line->kind == ScenarioLine::Kind::Checkpoint || line->kind == ScenarioLine::Kind::Restore)) {
            const Result<SavedMachine> saved = readSave(line->subject.name);
            return saved ? std::optional(std::pair(saved->chartId, saved->chartName)) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<std::string> chartNamedBy(std::string_view scenario) {
    for (const std::string& text : split(scenario, '\n')) {
        const Result<ScenarioLine, CodeError> line = parseScenarioLine(text);
        if (line && line->kind == ScenarioLine::Kind::Chart) {
            return line->subject.name;
        }
    }
    return std::nullopt;
}

} // namespace statewick::inline analysis

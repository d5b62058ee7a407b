#include "core/base/json_parser.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

// The game may link another version of RapidJSON.
#define RAPIDJSON_NAMESPACE statewick::rapidjson
#include <rapidjson/reader.h>

#include <algorithm>

namespace statewick {
namespace {

/// RapidJSON works on a private copy of its own stream types, which would hide the position from the handler.
struct TrackedStream {
    using Ch = char;

    std::string_view text;
    std::size_t offset = 0;

    // One line end past the text closes a comment on the last line.
    char Peek() const {
        if (offset < text.size()) {
            return text[offset];
        }
        return offset == text.size() ? '\n' : '\0';
    }
    char Take() {
        const char taken = Peek();
        ++offset;
        return taken;
    }
    std::size_t Tell() const { return (std::min)(offset, text.size()); }

    // Required by the stream concept, and used only when parsing in place.
    char* PutBegin() { return nullptr; }
    void Put(char) {}
    std::size_t PutEnd(char*) { return 0; }
};

class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
public:
    explicit TreeBuilder(const TrackedStream& stream) : m_stream(stream) {}

    bool Null() { return place(Json(), tokenStart()); }
    bool Bool(bool value) { return place(value, tokenStart()); }
    bool RawNumber(const char*, rapidjson::SizeType, bool) {
        const std::size_t start = tokenStart();
        return place(Json::number(std::string(m_stream.text.substr(start, m_consumed - start))), start);
    }
    bool String(const char* data, rapidjson::SizeType size, bool) {
        const std::string_view text(data, size);
        const std::size_t start = tokenStart();
        return isWhole(text, start) && place(text, start);
    }
    bool Key(const char* data, rapidjson::SizeType size, bool) {
        m_open.back().members.push_back({std::string(data, size), Json(), tokenStart()});
        return isWhole({data, size}, m_open.back().members.back().keyOffset);
    }
    bool StartObject() { return open(); }
    bool StartArray() { return open(); }
    bool EndArray(rapidjson::SizeType) { return close(std::move(m_open.back().items)); }
    bool EndObject(rapidjson::SizeType) {
        return hasDistinctKeys(m_open.back().members) && close(std::move(m_open.back().members));
    }

    ParsedJson finish() {
        tokenStart();
        return std::move(m_parsed);
    }
    const std::optional<Error>& refusal() const { return m_refusal; }

private:
    struct Container {
        std::size_t offset;
        Json::Array items = {};
        Json::Object members = {};
    };

    /// RapidJSON tells only where a token ends: it starts after the filler that follows the one before.
    std::size_t tokenStart() {
        const std::string_view text = m_stream.text;
        std::size_t start = text.find_first_not_of(" \t\r\n,:", m_consumed);
        while (start < text.size() && text[start] == '/') {
            m_parsed.firstComment = m_parsed.firstComment.value_or(start);
            const bool isBlock = text.substr(start).starts_with("/*");
            const std::size_t end = isBlock ? text.find("*/", start + 2) + 2 : text.find('\n', start);
            start = text.find_first_not_of(" \t\r\n,:", end);
        }
        m_consumed = m_stream.Tell();
        return (std::min)(start, text.size());
    }

    bool refuse(std::string message, std::size_t offset) {
        m_refusal = Error{std::move(message), positionAt(m_stream.text, offset)};
        return false;
    }

    bool isWhole(std::string_view text, std::size_t offset) {
        return validUtf8Length(text) == text.size() ||
               refuse(phrase("a \\u escape here is half of a character; write the character itself"), offset);
    }

    bool open() {
        m_open.push_back({tokenStart()});
        return m_open.size() <= bounds::jsonDepth ||
               refuse(phrase("brackets are nested too deeply, past the limit of {}; states and expressions "
                             "may nest 64 levels",
                             bounds::jsonDepth),
                      m_open.back().offset);
    }

    bool close(Json container) {
        tokenStart();
        const std::size_t offset = m_open.back().offset;
        m_open.pop_back();
        return place(std::move(container), offset);
    }

    bool place(Json value, std::size_t offset) {
        value.setOffset(offset);
        if (m_open.empty()) {
            m_parsed.root = std::move(value);
        } else if (m_open.back().members.empty()) {
            m_open.back().items.push_back(std::move(value));
        } else {
            m_open.back().members.back().value = std::move(value);
        }
        return true;
    }

    bool hasDistinctKeys(const Json::Object& members) {
        m_keys.clear();
        for (const Json::Member& member : members) {
            m_keys.emplace_back(member.key, member.keyOffset);
        }
        std::ranges::sort(m_keys);
        const auto first = std::ranges::adjacent_find(m_keys, {}, &KeyAt::first);
        if (first == m_keys.end()) {
            return true;
        }
        const int firstLine = positionAt(m_stream.text, first->second).line;
        return refuse(phrase("duplicate key {}, first written on line {}; keep one of the two",
                             quote(first->first), firstLine),
                      std::next(first)->second);
    }

    using KeyAt = std::pair<std::string_view, std::size_t>;

    const TrackedStream& m_stream;
    std::size_t m_consumed = 0;
    std::vector<Container> m_open;
    std::vector<KeyAt> m_keys;
    ParsedJson m_parsed;
    std::optional<Error> m_refusal;
};

/// What people paste or leave in a JSON file by mistake.
std::optional<std::string> explainStrayText(std::string_view rest) {
    if (rest.starts_with("<<<<<<<") || rest.starts_with("=======") || rest.starts_with(">>>>>>>")) {
        return phrase("this is a merge conflict marker; resolve the conflict first, which for a chart you "
                      "can do by opening it in the editor");
    }
    if (rest.starts_with("'") || rest.starts_with("“") || rest.starts_with("”") || rest.starts_with("‘")) {
        return phrase("JSON does not take single or curly quotes; use straight double quotes");
    }
    if (rest.starts_with("\u00A0") || rest.starts_with("\u200B") || rest.starts_with("\uFEFF")) {
        return phrase("there is a non-breaking or invisible space here; replace it with an ordinary one");
    }
    if (rest.starts_with("```")) {
        return phrase("this is a Markdown code fence; remove its two lines");
    }
    if (rest.starts_with("#")) {
        return phrase("a comment cannot start with #; start it with //");
    }
    return std::nullopt;
}

std::string explainSyntax(rapidjson::ParseErrorCode code, std::string_view rest) {
    using namespace rapidjson;
    if (code == kParseErrorDocumentEmpty && trimmed(rest).empty()) {
        return phrase("the file is empty; it should hold a JSON object");
    }
    if (trimmed(rest).empty()) {
        return phrase("the file ends too soon; it was cut short, or a closing bracket is missing");
    }
    if (const std::optional<std::string> stray = explainStrayText(rest)) {
        return *stray;
    }
    switch (code) {
    case kParseErrorDocumentRootNotSingular:
        return phrase("there is more text after the closing bracket; remove it");
    case kParseErrorObjectMissName:
        return phrase("a key is expected here; write it in double quotes");
    case kParseErrorObjectMissColon:
        return phrase("a colon is missing after the key; add it");
    case kParseErrorObjectMissCommaOrCurlyBracket:
        return phrase("a comma or a closing } is missing before this; add it");
    case kParseErrorArrayMissCommaOrSquareBracket:
        return phrase("a comma or a closing ] is missing before this; add it");
    case kParseErrorStringUnicodeEscapeInvalidHex:
    case kParseErrorStringUnicodeSurrogateInvalid:
    case kParseErrorStringEscapeInvalid:
    case kParseErrorStringInvalidEncoding:
    case kParseErrorStringMissQuotationMark:
        return phrase("this text is not closed, or holds a line break, a tab or a stray backslash; "
                      "close it, and write those as \\n, \\t and \\\\");
    case kParseErrorNumberTooBig:
        return phrase("this number is too large; use a smaller one");
    case kParseErrorNumberMissFraction:
    case kParseErrorNumberMissExponent:
        return phrase("this number is unfinished; add its last digits");
    default:
        return phrase(
            "this is not valid JSON; write a number, text in double quotes, true, false, [...] or {...}");
    }
}

} // namespace

Result<ParsedJson> parseJson(std::string_view text) {
    constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseNumbersAsStringsFlag;
    TrackedStream stream{text};
    TreeBuilder builder(stream);
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, builder);
    if (builder.refusal()) {
        return *builder.refusal();
    }
    if (result.IsError()) {
        const std::size_t offset = (std::min)(result.Offset(), text.size());
        return Error{explainSyntax(result.Code(), text.substr(offset)), positionAt(text, offset)};
    }
    return builder.finish();
}

} // namespace statewick

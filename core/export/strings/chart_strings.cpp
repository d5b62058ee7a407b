#include "core/export/strings/chart_strings.h"

#include "core/base/text.h"
#include "core/check/code_walk.h"
#include "core/compile/translated_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline exports {

namespace {

constexpr std::size_t mostContexts = 10;

// Names are those of the element's own file, so that an included chart's text has one context for all its
// copies.
std::string placeOf(const Compilation& compilation, const StateOrigin& origin) {
    const StateTree& tree = compilation.definition.tree;
    const std::string scope = tree.path(compilation.parts[origin.part].root());
    return tree.path(static_cast<StateIndex>(&origin - compilation.states.data()))
        .substr(scope.empty() ? 0 : scope.size() + 1);
}

std::string placeOf(const Compilation& /*compilation*/, const TransitionOrigin& origin) {
    const Transition& written = *origin.written;
    return join(written.from, ", ") + (written.to.empty() ? "" : " → " + join(written.to, ", ")) +
           (written.on.empty() ? "" : " on " + join(written.on, ", "));
}

std::string placeOf(const Compilation& /*compilation*/, const DeclarationOrigin& origin) {
    return origin.written->name;
}

template <class AnyOrigin>
std::string contextOf(const Compilation& compilation, const AnyOrigin& origin, const Node& source) {
    std::string context = compilation.files[origin.file].chart.name;
    context += (context.empty() ? "" : ": ") + placeOf(compilation, origin);
    const auto addNote = [&context](const std::string& note) {
        context += note.empty() ? "" : " (" + note + ')';
    };
    addNote(origin.written->note);
    if (source.op == Op::Constant || source.op == Op::Item) {
        addNote(compilation.declarations[static_cast<std::size_t>(DeclarationKind::Constant)][source.index]
                    .written->note);
    }
    std::ranges::replace_if(
        context, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
    return context;
}

std::string potLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char byte : text) {
        if (byte == '\n' || byte == '\t') {
            literal += byte == '\n' ? "\\n" : "\\t";
        } else if (static_cast<unsigned char>(byte) < ' ') {
            literal += fmt::format("\\{:03o}", static_cast<int>(byte));
        } else {
            literal += byte == '"' || byte == '\\' ? "\\" : "";
            literal += byte;
        }
    }
    return literal + '"';
}

} // namespace

void StringCollector::add(Compilation& compilation) {
    forEachCode(compilation, [&](const Code& code, const auto& origin, const char* /*key*/) {
        forEachNode(code.tree, [&](const Node& node) {
            if (node.op != Op::Translate) {
                return;
            }
            const std::string context = contextOf(compilation, origin, node.args.front());
            for (const std::string& text : sourceTextsOf(compilation.definition, node)) {
                const auto [position, isNew] = m_positions.try_emplace(text, m_strings.size());
                std::vector<std::string>& contexts =
                    (isNew ? m_strings.emplace_back(ChartString{text}) : m_strings[position->second])
                        .contexts;
                if (contexts.size() < mostContexts && std::ranges::count(contexts, context) == 0) {
                    contexts.push_back(context);
                }
            }
        });
    });
}

// The context is a comment, and no msgctxt, since a runtime asks by the text alone.
std::string writePot(const std::vector<ChartString>& strings) {
    std::string text = fmt::format(
        "# {}\n# Keep each {{name}} as it is: the game puts a value there.\nmsgid \"\"\nmsgstr \"\"\n"
        "\"MIME-Version: 1.0\\n\"\n\"Content-Type: text/plain; "
        "charset=UTF-8\\n\"\n\"Content-Transfer-Encoding: 8bit\\n\"\n",
        templateNotice);
    for (const ChartString& each : strings) {
        text += '\n';
        for (const std::string& context : each.contexts) {
            text += fmt::format("#. {}\n", context);
        }
        text += fmt::format("msgid {}\nmsgstr \"\"\n", potLiteral(each.text));
    }
    return text;
}

} // namespace statewick::inline exports

#include "core/runtime/definition/code_measure.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick {

std::optional<std::string> CodeMeasure::audit(const Code& code) {
    m_complaint.reset();
    measure(code.tree, 1);
    return m_complaint;
}

CodeMeasure::Size CodeMeasure::measure(const Node& node, int depth) {
    Size size;
    const auto include = [&size](const Size& part) {
        size.height = (std::max)(size.height, part.height + 1);
        size.operations += part.operations;
    };
    if (!m_complaint && depth <= bounds::expandedHeight) {
        if (node.op == Op::Guard || node.op == Op::Action) {
            const auto& named = node.op == Op::Guard ? m_definition.guards : m_definition.actions;
            include(measureNamed(named[node.index], depth + 1));
        }
        for (const Node& argument : node.args) {
            include(measure(argument, depth + 1));
        }
    }
    if (!m_complaint && depth + size.height - 1 > bounds::expandedHeight) {
        m_complaint = phrase("with its named guards and actions written out, this nests past the limit of {} "
                             "levels; simplify it",
                             bounds::expandedHeight);
    } else if (!m_complaint && size.operations > bounds::expandedOperations) {
        m_complaint = phrase("with its named guards and actions written out, this is past the limit of "
                             "1,000,000 operations; simplify it");
    }
    return m_complaint ? Size() : size;
}

CodeMeasure::Size CodeMeasure::measureNamed(const Definition::NamedCode& named, int depth) {
    if (!named.code) {
        return {};
    }
    const auto [known, isNew] = m_sizes.try_emplace(named.code.get());
    if (isNew) {
        const Size size = measure(named.code->tree, depth);
        m_sizes[named.code.get()] = size;
        return size;
    }
    if (!known->second) {
        m_complaint =
            phrase("{} uses itself, directly or through others; break the circle", quote(named.name));
    }
    return known->second.value_or(Size());
}

} // namespace statewick

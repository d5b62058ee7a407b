#include "editor/assist/code_context.h"

#include "core/compile/compile.h"

namespace statewick {

CodeContext::CodeContext(ChartDocument& document) : QObject(&document), m_document(document) {
    connect(&document, &ChartDocument::saved, this, &CodeContext::forgetNames);
}

CodeContext& CodeContext::of(ChartDocument& document) {
    auto* desk = document.findChild<CodeContext*>(QString(), Qt::FindDirectChildrenOnly);
    return desk ? *desk : *new CodeContext(document);
}

std::shared_ptr<const Definition> CodeContext::namesIn(const Chart& chart) {
    if (!m_names || !haveSameNames(m_named, chart)) {
        m_names = std::make_shared<Definition>(compileNames({chart, m_document.path()}));
    }
    m_named = chart;
    return m_names;
}

} // namespace statewick

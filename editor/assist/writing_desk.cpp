#include "editor/assist/writing_desk.h"

#include "core/compile/compile.h"

namespace statewick {

WritingDesk::WritingDesk(Document& document) : QObject(&document), m_document(document) {
    connect(&document, &Document::saved, this, &WritingDesk::forgetNames);
}

WritingDesk& WritingDesk::of(Document& document) {
    auto* desk = document.findChild<WritingDesk*>(QString(), Qt::FindDirectChildrenOnly);
    return desk ? *desk : *new WritingDesk(document);
}

std::shared_ptr<const Definition> WritingDesk::namesIn(const Chart& chart) {
    if (!m_names || !haveSameNames(m_named, chart)) {
        m_names = std::make_shared<Definition>(compileNames({chart, m_document.path()}));
    }
    m_named = chart;
    return m_names;
}

} // namespace statewick

#include "editor/assist/code_actions.h"

#include "core/assist/naming.h"
#include "editor/assist/code_field.h"
#include "editor/assist/refactoring.h"
#include "editor/assist/usage_list.h"

namespace statewick {

QKeySequence usagesKey() {
    return {QObject::tr("Shift+F12")};
}

QKeySequence extractionKey() {
    return {QObject::tr("Ctrl+Shift+X")};
}

std::vector<CodeAction> codeActionsFor(CodeField& field) {
    ChartDocument& document = field.chartDocument();
    const std::string text = field.text().toStdString();
    const CodeSite site = field.site();
    const QTextCursor cursor = field.textCursor();
    const Span selection{field.offsetOf(cursor.selectionStart()), field.offsetOf(cursor.selectionEnd())};
    const std::optional<Place> named = namedAt(text, selection.begin, site, document.index());
    const Result<Extraction> extraction = extractionOf(text, selection, site, field.place());

    // They all work on the chart, so what was typed has to become part of it first.
    const auto action = [&field](bool applies, const std::function<void(const PromptPosition&)>& run) {
        const auto afterFinishing = [&field, run] {
            const PromptPosition spot = promptBelow(field);
            field.handOver();
            run(spot);
        };
        return applies ? std::function<void()>(afterFinishing) : nullptr;
    };
    const bool hasUsages =
        named && (!named->param || named->element.declarationKind == DeclarationKind::Enum);
    const bool isAction = extraction && extraction->kind == CodeKind::Block;
    return {{QObject::tr("Rename Everywhere…"),
             {},
             Qt::Key_F2,
             action(named.has_value(),
                    [&document, named](const PromptPosition& spot) { askToRename(spot, document, *named); })},
            {QObject::tr("Find Usages"), "find-usages", usagesKey(),
             action(hasUsages,
                    [&document, named](const PromptPosition& spot) {
                        showUsages(*spot.window, document, named->element, named->param);
                    })},
            {isAction ? QObject::tr("Extract Named Action…") : QObject::tr("Extract Named Guard…"), "extract",
             extractionKey(),
             action(static_cast<bool>(extraction), [&document, extraction](const PromptPosition& spot) {
                 askToExtract(spot, document, *extraction);
             })}};
}

} // namespace statewick

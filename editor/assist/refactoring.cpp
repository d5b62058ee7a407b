#include "editor/assist/refactoring.h"

#include "core/assist/naming.h"
#include "core/chart/edits/declaration_edits.h"
#include "core/expr/lexer.h"
#include "editor/assist/code_context.h"
#include "editor/display/element_display.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {

void askToRename(const PromptPosition& spot, ChartDocument& document, const Place& named) {
    const QString name = toQString(nameOf(document.index(), named));
    const auto edit = [&document, named](const std::string& typed, bool) {
        return withRenamed(document.index(), named, typed, document.otherCharts());
    };
    showNamePrompt(spot, document,
                   {QObject::tr("Rename %1 everywhere").arg(name), name, QObject::tr("Rename"), {}, edit});
}

void askToExtract(const PromptPosition& spot, ChartDocument& document, const Extraction& extraction) {
    const DeclarationKind kind = extraction.declarationKind();
    NamePrompt prompt{kind == DeclarationKind::Guard ? QObject::tr("Name this condition")
                                                     : QObject::tr("Name this action"),
                      toQString(newDeclaration(document.chart(), kind, wordsFor(kind).firstName).name),
                      QObject::tr("Extract")};
    if (const int others = countElsewhere(document.index(), extraction); others > 0) {
        prompt.option = others == 1 ? QObject::tr("Use it in the other place that has this")
                                    : QObject::tr("Use it in the %1 other places that have this").arg(others);
    }
    prompt.edit = [&document, extraction](const std::string& name, bool isEverywhere) {
        return withExtracted(document.index(), extraction, name, isEverywhere);
    };
    showNamePrompt(spot, document, prompt);
}

void askToExtractAll(const PromptPosition& spot, ChartDocument& document, const Place& place) {
    const std::shared_ptr<const Definition> names = CodeContext::of(document).namesIn(document.chart());
    const Result<Extraction> extraction = extractionOf(codeAt(document.index(), place).value_or(""), {},
                                                       CodeSite::at(document.index(), *names, place), place);
    if (extraction) {
        askToExtract(spot, document, *extraction);
    } else {
        emit document.refused(QObject::tr("Mend the mistake in this code before giving it a name."));
    }
}

bool isWorthExtracting(const ChartIndex& index, const Place& place) {
    const std::string code = codeAt(index, place).value_or("");
    const std::vector<Token> tokens = tokenize(code);
    const bool isBareCall = tokens.size() == 4 && tokens[1].is("(");
    return tokens.size() > 2 && !isBareCall;
}

} // namespace statewick

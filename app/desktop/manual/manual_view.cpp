#include "app/desktop/manual/manual_view.h"

#include "editor/theme/theme.h"

#include <QDesktopServices>
#include <QEvent>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextList>
#include <QTextTable>

#include <algorithm>

namespace statewick {
namespace {

constexpr int manualMargin = 24;
constexpr int manualTextPixels = 14;

/// As GitHub spells it, so that a link to a heading works in both.
QString anchorOfHeading(const QString& heading) {
    static const QRegularExpression dropped(R"([^\w\- ])");
    return heading.toLower().remove(dropped).replace(' ', '-');
}

/// Each run of one format, selected. Changing them does not disturb the list.
std::vector<QTextCursor> runsOf(const QTextBlock& block) {
    std::vector<QTextCursor> runs;
    for (QTextBlock::iterator part = block.begin(); !part.atEnd(); ++part) {
        QTextCursor& run = runs.emplace_back(block);
        run.setPosition(part.fragment().position());
        run.setPosition(run.position() + part.fragment().length(), QTextCursor::KeepAnchor);
    }
    return runs;
}

bool isCodeLine(const QTextBlock& block) {
    return block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void dressRuns(const QTextBlock& block) {
    const int level = block.blockFormat().headingLevel();
    for (QTextCursor& run : runsOf(block)) {
        QTextCharFormat format = run.charFormat();
        if (isCodeLine(block) || format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies)) {
            format.setFontFamilies(codeFont().families());
            format.clearProperty(QTextFormat::FontPointSize);
            format.setProperty(QTextFormat::FontPixelSize, manualTextPixels - 1);
            format.setForeground(isCodeLine(block) ? theme().text : theme().actionText);
        }
        if (level > 0) {
            format.clearProperty(QTextFormat::FontSizeAdjustment);
            format.setProperty(QTextFormat::FontPixelSize, std::max(33 - 7 * level, manualTextPixels + 1));
            format.setAnchor(true);
            format.setAnchorNames({anchorOfHeading(block.text())});
        }
        if (format.fontWeight() > QFont::Normal) {
            format.setFontWeight(QFont::DemiBold);
        }
        if (!format.anchorHref().isEmpty()) {
            format.setForeground(theme().accent);
        }
        run.setCharFormat(format);
    }
}

void dressBlock(const QTextBlock& block) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (isCodeLine(block)) {
        format.setBackground(theme().window);
        format.setNonBreakableLines(false);
        format.setTopMargin(isCodeLine(block.previous()) ? 0 : 10);
        format.setBottomMargin(isCodeLine(block.next()) ? 0 : 10);
    } else if (!cursor.currentTable()) {
        const int gap = block.textList() ? 5 : 10;
        format.setTopMargin(format.headingLevel() > 1 ? 24 : gap);
        format.setBottomMargin(gap);
        format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
    }
    cursor.setBlockFormat(format);
    dressRuns(block);
}

void dressTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(theme().border);
    format.setCellSpacing(0);
    format.setCellPadding(6);
    format.setTopMargin(10);
    format.setBottomMargin(10);
    table.setFormat(format);
    for (int column = 0; column < table.columns(); ++column) {
        QTextTableCell heading = table.cellAt(0, column);
        QTextCharFormat shaded = heading.format();
        shaded.setBackground(theme().window);
        heading.setFormat(shaded);
    }
}

} // namespace

ManualView::ManualView() {
    setAccessibleName(tr("Page of the manual"));
    setObjectName("manualPage");
    setOpenLinks(false);
    QFont font = interfaceFont();
    font.setPixelSize(manualTextPixels);
    setFont(font);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualView::follow);
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& page) {
        applyStyling();
        if (page.hasFragment()) {
            scrollToAnchor(page.fragment());
        }
    });
}

void ManualView::follow(const QUrl& link) {
    const QUrl target = source().resolved(link);
    if (target.isLocalFile() && target.path().endsWith(".md")) {
        setSource(target);
    } else {
        QDesktopServices::openUrl(target);
    }
}

void ManualView::applyStyling() {
    QTextCursor whole(document());
    whole.beginEditBlock();
    document()->setDocumentMargin(manualMargin);
    document()->setIndentWidth(manualMargin + 4);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        dressBlock(block);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            dressTable(*table);
        }
    }
    fitPictures();
    whole.endEditBlock();
    markWords(m_words);
}

void ManualView::fitPictures() {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        for (QTextCursor& run : runsOf(block)) {
            QTextImageFormat format = run.charFormat().toImageFormat();
            const QUrl address = document()->baseUrl().resolved(format.name());
            const QImage picture = format.isValid() ? QImage(address.toLocalFile()) : QImage();
            if (picture.isNull()) {
                continue;
            }
            // Room is left for an indent and a scroll bar. The browser itself would scale it coarsely.
            const int shownWidth = std::clamp(width() - 4 * manualMargin, 1, picture.width());
            QImage fitted =
                picture.scaledToWidth(qRound(shownWidth * devicePixelRatio()), Qt::SmoothTransformation);
            fitted.setDevicePixelRatio(devicePixelRatio());
            document()->addResource(QTextDocument::ImageResource, address, fitted);
            format.setWidth(shownWidth);
            run.setCharFormat(format);
        }
    }
}

void ManualView::markWords(const QStringList& words) {
    m_words = words;
    QTextCharFormat marked;
    marked.setBackground(translucent(theme().warning, 0.35));
    QList<ExtraSelection> marks;
    for (const QString& word : words) {
        for (QTextCursor found = document()->find(word); !found.isNull();
             found = document()->find(word, found)) {
            marks.append({found, marked});
        }
    }
    std::ranges::sort(marks, {}, [](const ExtraSelection& mark) { return mark.cursor.position(); });
    setExtraSelections(marks);
}

void ManualView::showNextMark() {
    const QList<ExtraSelection> marks = extraSelections();
    const int after = textCursor().hasSelection() ? textCursor().position() : -1;
    const auto next = std::ranges::find_if(
        marks, [after](const ExtraSelection& mark) { return mark.cursor.position() > after; });
    if (!marks.isEmpty()) {
        setTextCursor(next == marks.end() ? marks.front().cursor : next->cursor);
    }
}

void ManualView::resizeEvent(QResizeEvent* event) {
    fitPictures();
    QTextBrowser::resizeEvent(event);
}

void ManualView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !source().isEmpty()) {
        applyStyling();
    }
}

} // namespace statewick

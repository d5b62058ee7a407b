#include "editor/tuning/tuning_view.h"

#include "core/base/text.h"
#include "core/chart/edits/tuning_edits.h"
#include "editor/display/element_display.h"
#include "editor/widgets/qt_strings.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMimeData>

#include <algorithm>

namespace statewick {
namespace {

/// Goes on the clipboard beside cells that were copied without their names.
constexpr const char* bareCellsFormat = "application/x-statewick-cells";

QString someNamesOf(const std::vector<std::string>& names) {
    constexpr std::size_t mostNamed = 5;
    QStringList shown;
    std::ranges::transform(std::span(names).first(std::min(names.size(), mostNamed)),
                           std::back_inserter(shown),
                           [](const std::string& name) { return toQString(quote(name)); });
    return names.size() > mostNamed ? TuningView::tr("%1 and %2 more")
                                          .arg(shown.join(", "), QString::number(names.size() - mostNamed))
                                    : shown.join(", ");
}

QStringList choicesIn(const ValueRules& rules) {
    QStringList choices = rules.type == Type::Bool ? QStringList{"false", "true"} : QStringList();
    for (const std::string& value : rules.enumValues) {
        choices.append(toQString(typedTextOf(value)));
    }
    return rules.isList ? QStringList() : choices;
}

} // namespace

void TuningView::run(TuningCommand command) {
    if (!m_field.makeWay() || !canRun(command)) {
        return;
    }
    switch (command) {
    case TuningCommand::Edit:
        return editCell();
    case TuningCommand::Cut:
        copyCells(false);
        return clearCells();
    case TuningCommand::Clear:
        return clearCells();
    case TuningCommand::Copy:
    case TuningCommand::CopyTable:
        return copyCells(command == TuningCommand::CopyTable);
    case TuningCommand::Paste:
        return paste();
    case TuningCommand::SelectAll:
        return selectAll();
    case TuningCommand::Convert: {
        const std::string name = table().rows()[m_model.cellAt(currentIndex()).row].name;
        convertValueKind(m_document, *currentDeclaration());
        setCurrentIndex(m_model.indexOf({table().rowNamed(name).value_or(-1), m_column}));
        return goToColumn(m_column);
    }
    case TuningCommand::AddVariant:
        return addVariant();
    case TuningCommand::DuplicateVariant:
        if (duplicateVariant(m_document, m_column - 1)) {
            renameVariant(m_column + 1);
        }
        return;
    case TuningCommand::RenameVariant:
        return renameVariant(m_column);
    case TuningCommand::RemoveVariant:
        return removeVariants();
    }
}

bool TuningView::apply(const QString& label, const Result<Chart>& next) {
    emit told(next ? QString() : toQString(next.error().message), !next);
    return next && m_document.tryApply(label, next);
}

void TuningView::editCell(const QString& typed) {
    if (!m_field.makeWay() || !currentIndex().isValid()) {
        return;
    }
    const TuningCell cell = m_model.cellAt(currentIndex());
    if (const std::optional<Error> refusal = table().refuseEditing(cell)) {
        emit told(toQString(refusal->message), true);
        return;
    }
    // By name, since an undo or a reload may move the cell while it is open.
    const TuningRow& row = table().rows()[cell.row];
    const auto find = [this, name = row.name, column = cell.column,
                       title = table().titleOf(cell.column)]() -> std::optional<TuningCell> {
        const std::optional<int> rowNow = table().rowNamed(name);
        const bool hasStayed = column < table().columnCount() && table().titleOf(column) == title;
        const std::optional<int> columnNow = hasStayed ? column : table().columnTitled(title);
        return rowNow && columnNow ? std::optional(TuningCell{*rowNow, *columnNow}) : std::nullopt;
    };
    const auto commit = [this, find, label = tr("Change %1").arg(toQString(row.name))](const QString& text) {
        // The table does not follow the chart while it is hidden.
        if (!isVisible()) {
            follow();
        }
        const std::optional<TuningCell> edited = find();
        if (!edited) {
            return true;
        }
        const Result<CellChange> change = table().changeFor(*edited, text.toStdString());
        return apply(label, change ? Result<Chart>(table().withChanges(m_document.chart(), {*change}))
                                   : change.error());
    };
    scrollTo(currentIndex());
    m_isRenaming = false;
    emit told(row.rules.isList ? tr("One item to a line. Tab or Ctrl+Enter finishes.") : QString());
    m_field.open({.name = tr("Value of %1").arg(toQString(row.name)),
                  .parent = viewport(),
                  .place = [this, find] { return find() ? visualRect(m_model.indexOf(*find())) : QRect(); },
                  .text = toQString(typedTextOf(table().valueAt(cell))),
                  .commit = commit,
                  .typed = typed,
                  .takesLines = row.rules.isList,
                  .choices = choicesIn(row.rules)});
}

void TuningView::renameVariant(int column) {
    const std::string title = table().titleOf(column);
    const auto place = [this, column, title] {
        const QHeaderView& header = *horizontalHeader();
        const bool hasStayed = column < table().columnCount() && table().titleOf(column) == title;
        return hasStayed ? QRect(header.sectionViewportPosition(column), 0, header.sectionSize(column),
                                 header.height())
                         : QRect();
    };
    const auto commit = [this, column](const QString& name) {
        return apply(tr("Rename variant"),
                     withVariantRenamed(m_document.chart(), column - 1, name.trimmed().toStdString()));
    };
    goToColumn(column);
    m_isRenaming = true;
    m_field.open(
        {tr("Name of the variant"), horizontalHeader()->viewport(), place, toQString(title), commit});
}

void TuningView::addVariant() {
    if (apply(tr("Add variant"), withVariantAdded(m_document.chart(), "variant"))) {
        renameVariant(table().columnCount() - 1);
    }
}

void TuningView::removeVariants() {
    const TuningBlock block = selectedBlock();
    const int first = std::max(block.firstColumn, 1);
    Chart chart = m_document.chart();
    for (int column = block.firstColumn + block.columnCount - 1; column >= first; --column) {
        chart = withoutVariant(chart, column - 1);
    }
    // Its position would come to mean another.
    if (std::ranges::count(m_document.selection(), Element::Kind::Variant, &Element::kind) > 0) {
        m_document.select({});
    }
    if (apply(tr("Remove variant"), chart)) {
        goToColumn(std::min(first, table().columnCount() - 1));
    }
}

void TuningView::clearCells() {
    const TuningBlock block = selectedBlock();
    std::vector<CellChange> changes;
    std::ranges::transform(block.cells(), std::back_inserter(changes), [](TuningCell cell) {
        return CellChange{cell, std::nullopt};
    });
    if (block.firstColumn == 0 && block.columnCount == 1) {
        emit told(tr("the chart's own value cannot be cleared; type another"), true);
    } else {
        apply(tr("Use the chart's value"), table().withChanges(m_document.chart(), changes));
    }
}

void TuningView::copyCells(bool isWholeTable) {
    const TuningBlock whole{m_model.shownRows(), 0, table().columnCount()};
    const TuningBlock block = isWholeTable ? whole : selectedBlock();
    const bool isAll = block.rows == whole.rows && block.columnCount == whole.columnCount;
    const bool hasNames = isWholeTable || (isAll && (block.rows.size() > 1 || block.columnCount > 1));
    auto* copied = new QMimeData;
    copied->setText(toQString(
        copiedCells(table(), block, hasNames ? SheetNames::With : SheetNames::Without, systemDecimalMark())));
    if (!hasNames) {
        copied->setData(bareCellsFormat, "1");
    }
    QGuiApplication::clipboard()->setMimeData(copied);
    emit told(hasNames ? tr("Copied the table with its names. Paste it into a spreadsheet.") : QString());
}

void TuningView::paste() {
    const QMimeData* given = QGuiApplication::clipboard()->mimeData();
    const Result<PastedCells> pasted = pasteCells(
        table(), {given ? given->text().toStdString() : std::string(), selectedBlock(), m_model.shownRows(),
                  systemDecimalMark(), given && given->hasFormat(bareCellsFormat)});
    if (!pasted) {
        emit told(tr("Nothing was pasted: %1").arg(toQString(pasted.error().message)), true);
        return;
    }
    QStringList summary{pasted->chart == m_document.chart() ? tr("The table has these values already.")
                                                            : tr("Pasted.")};
    if (!pasted->newVariants.empty()) {
        summary.append(tr("New variants: %1.").arg(someNamesOf(pasted->newVariants)));
    }
    if (!pasted->leftOut.empty()) {
        summary.append(tr("Left out, since no constant or variable has the name: %1.")
                           .arg(someNamesOf(pasted->leftOut)));
    }
    if (apply(tr("Paste values"), pasted->chart)) {
        emit told(summary.join(' '));
    }
}

} // namespace statewick

#include "editor/tuning/tuning_view.h"

#include "editor/display/element_display.h"
#include "editor/table/table_view.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

#include <QAbstractButton>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

#include <algorithm>

namespace statewick {

TuningView::TuningView(ChartDocument& document, const LiveCheck& check) : m_document(document) {
    setAccessibleName(tr("Tuning"));
    setModel(&m_model);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(ContiguousSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setHorizontalScrollMode(ScrollPerPixel);
    findChild<QAbstractButton*>()->setAccessibleName(wordsFor(TuningCommand::SelectAll).buttonText);
    setUpHeaders();

    connect(&document, &ChartDocument::changed, this, [this](const ChartDiff& diff) {
        if (isVisible() && diff.changesLogic) {
            follow();
            emit told({});
        }
    });
    connect(&check, &LiveCheck::finished, this, &TuningView::followCheck);
    connect(this, &QTableView::doubleClicked, this, [this] { editCell(); });
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& current) {
        m_column = current.isValid() ? current.column() : m_column;
        emit commandsChanged();
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &TuningView::commandsChanged);
    connect(&m_field, &FloatingField::cancelled, this, [this] { emit told({}); });
    connect(&m_field, &FloatingField::wentOn, this, [this](int columns, int rows) {
        if (const QModelIndex next = m_model.index(currentIndex().row() + rows, m_column + columns);
            next.isValid() && !m_isRenaming) {
            selectionModel()->setCurrentIndex(next, QItemSelectionModel::ClearAndSelect);
        }
    });
}

TuningView::~TuningView() {
    m_field.abandon();
    selectionModel()->disconnect(this);
}

void TuningView::setUpHeaders() {
    constexpr int rowHeight = 26;
    constexpr int columnWidth = 170;
    horizontalHeader()->setDefaultSectionSize(columnWidth);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(rowHeight);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        header->setHighlightSections(false);
        header->setTextElideMode(Qt::ElideRight);
        header->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(header, &QWidget::customContextMenuRequested, this, [this, header](const QPoint& position) {
            if (const int section = header->logicalIndexAt(position);
                section >= 0 && header == verticalHeader()) {
                selectRow(section);
            } else if (section >= 0 && !selectionModel()->isColumnSelected(section)) {
                goToColumn(section);
            }
            showMenu(header->viewport()->mapToGlobal(position));
        });
    }
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int column) {
        m_column = column;
        m_document.select({column == 0 ? Element() : Element::variant(column - 1)});
        emit commandsChanged();
    });
    connect(horizontalHeader(), &QHeaderView::sectionDoubleClicked, this, [this](int column) {
        m_column = column;
        run(TuningCommand::RenameVariant);
    });
    connect(horizontalHeader(), &QHeaderView::sectionResized, &m_field, &FloatingField::followPlace);
    connect(verticalHeader(), &QHeaderView::sectionClicked, this, [this] {
        if (const std::optional<Element> declaration = currentDeclaration()) {
            m_document.select({*declaration});
        }
    });
}

QSize TuningView::sizeHint() const {
    return {QTableView::sizeHint().width(),
            horizontalHeader()->sizeHint().height() + verticalHeader()->length() + 2 * frameWidth()};
}

void TuningView::follow() {
    const OtherCharts lenders = m_document.otherCharts();
    m_lenders.assign(lenders.begin(), lenders.end());
    m_model.setTable(TuningTable(m_document.chart(), lenders));
    m_column = std::min(m_column, table().columnCount() - 1);
    fitRowTitles();
    updateGeometry();
    m_field.followPlace();
    emit commandsChanged();
}

void TuningView::followCheck() {
    if (isVisible() &&
        !std::ranges::equal(m_lenders, m_document.otherCharts(), {}, &ChartFile::chart, &ChartFile::chart)) {
        follow();
    }
}

/// Qt would measure only the first and the last rows.
void TuningView::fitRowTitles() {
    constexpr int roomForIcon = 46;
    QString longest;
    for (int row = 0; std::cmp_less(row, table().rows().size()); ++row) {
        const QString title = m_model.rowTitle(row);
        longest = title.size() > longest.size() ? title : longest;
    }
    verticalHeader()->setFixedWidth(
        std::clamp(fontMetrics().horizontalAdvance(longest) + roomForIcon, 130, 280));
    updateGeometries();
}

void TuningView::setFilter(const QStringList& words) {
    m_field.finish();
    // The same cells would stand for other rows.
    selectionModel()->clear();
    m_model.setFilter(words);
    m_field.followPlace();
    goToColumn(m_column);
}

void TuningView::goToColumn(int column) {
    m_column = column;
    selectionModel()->setCurrentIndex(m_model.index(std::max(currentIndex().row(), 0), column),
                                      QItemSelectionModel::ClearAndSelect);
    // A new column has no room to scroll to until then.
    updateGeometries();
    scrollTo(currentIndex());
    emit commandsChanged();
}

bool TuningView::reveal(const Place& place) {
    follow();
    const int column = place.element.index + 1;
    if (column >= table().columnCount()) {
        return true;
    }
    const Json::Object& values = (*table().chart().variants)[place.element.index].values;
    const bool namesValue =
        place.key == "values" && place.item >= 0 && std::cmp_less(place.item, values.size());
    const QModelIndex named =
        namesValue ? m_model.indexOf({table().rowNamed(values[place.item].key).value_or(-1), column})
                   : QModelIndex();
    if (named.isValid()) {
        setCurrentIndex(named);
    }
    goToColumn(column);
    if (const std::optional<Error> mistake =
            named.isValid() ? table().mistakeAt(m_model.cellAt(named)) : std::nullopt) {
        emit told(QString::fromStdString(mistake->message), true);
    }
    return !namesValue || named.isValid();
}

TuningBlock TuningView::selectedBlock() const {
    QRect bounds = currentIndex().isValid() && !selectionModel()->hasSelection()
                       ? QRect(m_column, currentIndex().row(), 1, 1)
                       : QRect();
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        bounds |= QRect(range.left(), range.top(), range.width(), range.height());
    }
    // The selection follows a moment after the table has shrunk.
    const std::vector<int>& shown = m_model.shownRows();
    bounds &= QRect(0, 0, table().columnCount(), static_cast<int>(shown.size()));
    if (bounds.isEmpty()) {
        return {{}, m_column, 1};
    }
    return {
        {shown.begin() + bounds.top(), shown.begin() + bounds.bottom() + 1}, bounds.left(), bounds.width()};
}

std::optional<Element> TuningView::currentDeclaration() const {
    if (!currentIndex().isValid() ||
        std::cmp_greater_equal(currentIndex().row(), m_model.shownRows().size())) {
        return std::nullopt;
    }
    const TuningRow& row = table().rows()[m_model.cellAt(currentIndex()).row];
    return row.index < 0 ? std::nullopt : std::optional(Element::declaration(*row.kind, row.index));
}

bool TuningView::canRun(TuningCommand command) const {
    using enum TuningCommand;
    switch (command) {
    case AddVariant:
    case Paste:
        return true;
    case CopyTable:
    case SelectAll:
        return m_model.rowCount() > 0;
    case Convert:
        return currentDeclaration().has_value();
    case DuplicateVariant:
    case RenameVariant:
    case RemoveVariant:
        return m_column > 0;
    case Edit:
        return currentIndex().isValid();
    case Clear:
    case Cut:
    case Copy:
        break;
    }
    return !selectedBlock().rows.empty();
}

void TuningView::showMenu(const QPoint& globalPosition) {
    using enum TuningCommand;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [this, menu](const TuningCommandWords& words) {
        QString text = words.menuText;
        text +=
            words.keys.isEmpty() ? QString() : '\t' + words.keys.front().toString(QKeySequence::NativeText);
        menu->addAction(icon(words.iconName), text, this, [this, command = words.command] { run(command); })
            ->setEnabled(canRun(words.command));
    };
    for (const auto& group : {std::array{Clear, Copy, CopyTable, Paste},
                              {AddVariant, DuplicateVariant, RenameVariant, RemoveVariant}}) {
        for (const TuningCommand command : group) {
            add(wordsFor(command));
        }
        menu->addSeparator();
    }
    if (const std::optional<Element> declaration = currentDeclaration()) {
        const DeclarationKind kind = declaration->declarationKind;
        add({Convert, wordsFor(otherValueKind(kind)).iconName, {}, conversionCommandFor(kind), {}});
    }
    menu->popup(globalPosition);
}

bool TuningView::event(QEvent* event) {
    // Claimed before the window's commands, which are for the canvas, can take them.
    if (event->type() == QEvent::ShortcutOverride && hasFocus() &&
        tuningCommandFor(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void TuningView::keyPressEvent(QKeyEvent* event) {
    // What an open field has no use for, such as Up, still comes here.
    if (!hasFocus()) {
        return;
    }
    const bool isTyping =
        !event->text().isEmpty() && event->text().front().isPrint() &&
        event->modifiers().testFlag(Qt::ControlModifier) == event->modifiers().testFlag(Qt::AltModifier);
    if (const std::optional<TuningCommand> command = tuningCommandFor(*event)) {
        run(*command);
    } else if (isTyping) {
        editCell(event->text());
    } else {
        QTableView::keyPressEvent(event);
    }
}

void TuningView::contextMenuEvent(QContextMenuEvent* event) {
    showMenu(event->globalPos());
}

void TuningView::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    follow();
}

void TuningView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    QPainter painter(viewport());
    if (m_model.rowCount() == 0) {
        painter.setPen(theme().mutedText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         table().rows().empty()
                             ? tr("Add a constant or a variable in the outline, and tune it here.")
                             : tr("No name has these words."));
    } else if (hasFocus() && currentIndex().isValid()) {
        paintCurrentCell(painter, visualRect(currentIndex()));
    }
}

void TuningView::updateGeometries() {
    QTableView::updateGeometries();
    m_field.followPlace();
}

void TuningView::scrollContentsBy(int across, int down) {
    QTableView::scrollContentsBy(across, down);
    m_field.followPlace();
}

} // namespace statewick

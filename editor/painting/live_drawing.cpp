#include "editor/painting/live_drawing.h"

#include "editor/document/background_freeing.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"

#include <QApplication>
#include <QtConcurrentRun>

namespace statewick {
namespace {

/// Up to here, routing what an edit has changed is too quick to be felt.
constexpr std::size_t mostTransitionsRoutedAtOnce = 80;

} // namespace

LiveDrawing::LiveDrawing(Document& document, ChartScene& scene, QWidget& view)
    : m_document(document), m_scene(scene), m_view(view) {
    document.setViewer({&view, [this] { return drafterFor(m_page); }});
    for (QTimer* timer : {&m_pause, &m_retry}) {
        timer->setSingleShot(true);
        timer->setInterval(std::chrono::milliseconds(100));
    }
    // After a pause, so that the draft is painted first and a run of edits starts one search.
    connect(&m_pause, &QTimer::timeout, this, &LiveDrawing::launch);
    connect(&m_retry, &QTimer::timeout, this, &LiveDrawing::collect);
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &LiveDrawing::collect);
    connect(&m_rereader, &QFutureWatcherBase::finished, this, &LiveDrawing::collectIncluded);
}

LiveDrawing::~LiveDrawing() {
    m_document.setViewer({});
    if (m_progress) {
        m_progress->cancel();
    }
}

Drafter LiveDrawing::drafterFor(const Id& page) const {
    return [page, before = m_scene.sharedDrawing()](const ChartIndex& index) {
        return draftChart(index, std::max(index.indexOf(page), rootState), *before);
    };
}

void LiveDrawing::redraw() {
    std::shared_ptr<const Drawing> draft = m_document.takeDraft();
    const IncludedPage before = std::exchange(m_included, {});
    bool losesPage = !m_document.index().findState(m_page);
    if (includerOfPage(m_document.index(), m_page) != noState) {
        Result<IncludedPage> included =
            readIncludedPage(m_document.sharedIndex(), m_document.path(), m_page, before.charts);
        losesPage = !included;
        m_included = included ? std::move(*included) : IncludedPage();
        draft.reset();
    }
    if (losesPage) {
        m_page.clear();
    }
    show(std::move(draft));
    if (losesPage) {
        emit pageChanged();
    }
}

void LiveDrawing::show(std::shared_ptr<const Drawing> draft) {
    if (m_progress) {
        std::exchange(m_progress, nullptr)->cancel();
    }
    const ChartIndex& index = *this->index();
    if (!draft && index.chart().transitions->size() <= mostTransitionsRoutedAtOnce && !m_runningProgress) {
        WorkProgress unwatched;
        draft = std::make_shared<Drawing>(drawChart(index, index.indexOf(m_page), *m_memo, unwatched));
    } else {
        draft = draft ? draft : std::make_shared<Drawing>(drafterFor(m_page)(index));
        m_progress = std::make_shared<WorkProgress>();
        m_pause.start();
    }
    m_scene.setDrawing(this->index(), std::move(draft));
    emit redrawn();
    emit routingChanged();
}

std::optional<Result<IncludedPage>> LiveDrawing::readPage(const Id& page) {
    const std::shared_ptr<const ChartIndex> own = m_document.sharedIndex();
    if (includerOfPage(*own, page) == noState) {
        return IncludedPage();
    }
    auto included = resultOfWork(m_view, tr("Opening the page…"),
                                 [own, path = m_document.path(), page](WorkProgress& progress) {
                                     return readIncludedPage(own, path, page, {}, &progress);
                                 });
    return own == m_document.sharedIndex() ? std::move(included) : std::nullopt;
}

void LiveDrawing::rereadIncluded() {
    // Nobody asked for this, so it must not put a dialog in the user's way.
    if (m_included.index) {
        m_rereadFor = m_included.index;
        m_rereader.setFuture(
            QtConcurrent::run([own = m_document.sharedIndex(), path = m_document.path(), page = m_page] {
                return std::optional(readIncludedPage(own, path, page, {}));
            }));
    }
}

void LiveDrawing::collectIncluded() {
    if (std::exchange(m_rereadFor, nullptr) != m_included.index) {
        return rereadIncluded();
    }
    if (Result<IncludedPage> included = *m_rereader.result(); !included) {
        setPage({});
        emit m_document.refused(toQString(included.error().message));
    } else if (included->charts != m_included.charts) {
        m_included = std::move(*included);
        show(nullptr);
    }
}

void LiveDrawing::setPage(const Id& page) {
    std::optional<Result<IncludedPage>> included = page == m_page ? std::nullopt : readPage(page);
    if (!included) {
        return;
    }
    if (!*included) {
        emit m_document.refused(toQString(included->error().message));
        return;
    }
    const std::shared_ptr<const ChartIndex> own = m_document.sharedIndex();
    const std::shared_ptr<const ChartIndex> index = (*included)->index ? (*included)->index : own;
    if (!index->findState(page)) {
        return;
    }
    std::shared_ptr<const Drawing> draft;
    if (isLargeChart(*index)) {
        const auto makeDraft = [index, drafter = drafterFor(page)](const WorkProgress&) {
            return shareLarge(drafter(*index));
        };
        draft = resultOfWork(m_view, tr("Opening the page…"), makeDraft).value_or(nullptr);
        // The file may have been reloaded in the meantime.
        if (!draft || own != m_document.sharedIndex()) {
            return;
        }
    }
    m_page = page;
    m_included = std::move(**included);
    show(std::move(draft));
    emit pageChanged();
}

void LiveDrawing::stopRouting() {
    if (m_progress) {
        std::exchange(m_progress, nullptr)->cancel();
        emit routingChanged();
    }
}

void LiveDrawing::launch() {
    if (m_runningProgress || !m_progress) {
        return;
    }
    // The next edit may be in the works, which this would only slow down.
    if (QApplication::activeModalWidget()) {
        return m_pause.start();
    }
    m_runningProgress = m_progress;
    m_watcher.setFuture(
        QtConcurrent::run([index = index(), page = m_page, memo = m_memo, progress = m_progress] {
            return shareLarge(drawChart(*index, index->indexOf(page), *memo, *progress));
        }));
}

void LiveDrawing::collect() {
    const bool isWanted = m_runningProgress == m_progress;
    // A gesture relies on the drawing that it began with.
    if (isWanted && QGuiApplication::mouseButtons() != Qt::NoButton) {
        m_retry.start();
        return;
    }
    m_runningProgress.reset();
    if (!isWanted) {
        launch();
        return;
    }
    m_progress.reset();
    m_scene.setDrawing(index(), m_watcher.result());
    emit redrawn();
    emit routingChanged();
}

} // namespace statewick

#include "testbed/window.hpp"

#include "common/failure.hpp"
#include "common/files.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_sdl.h>
#include <imgui_impl_sdlrenderer.h>
#include <stb_image_write.h>

#include <filesystem>

namespace testbed {
namespace {

constexpr int first_width = 1440;
constexpr int first_height = 900;

void start_video(bool unseen_is_fine) {
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
    if (!started || (!unseen_is_fine && (driver == "offscreen" || driver == "dummy"))) {
        app::fail("there is no display to open a window on. To see a town without one, write a "
                  "page instead:\n"
                  "  thorp run --report town.html");
    }
}

bool asks_to_quit(const SDL_Event& event) {
    return event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_q &&
                                      (event.key.keysym.mod & KMOD_CTRL) != 0);
}

bool is_press_or_release(const SDL_Event& event) {
    return (event.type == SDL_KEYDOWN && event.key.repeat == 0) || event.type == SDL_KEYUP ||
           event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

void set_style() {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    if (std::error_code ignored; std::filesystem::exists(THORP_TESTBED_FONT, ignored)) {
        // Latin; Greek and Cyrillic; and the dashes and quotation marks that translators use.
        static constexpr std::array<ImWchar, 7> ranges{0x20,   0x24F,  0x370, 0x4FF,
                                                       0x2010, 0x203A, 0};
        io.Fonts->AddFontFromFileTTF(THORP_TESTBED_FONT, 15, nullptr, ranges.data());
    }
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 7;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.09F, 0.10F, 0.12F, 0.92F};
    style.Colors[ImGuiCol_Header] = style.Colors[ImGuiCol_FrameBg] = {0.19F, 0.22F, 0.26F, 1};
    style.Colors[ImGuiCol_Button] = {0.24F, 0.32F, 0.40F, 1};
    style.Colors[ImGuiCol_PlotHistogram] = {0.72F, 0.53F, 0.24F, 1};
}

} // namespace

Window::Window(const std::string& title, bool unseen_is_fine)
    : window_(nullptr, SDL_DestroyWindow), renderer_(nullptr, SDL_DestroyRenderer) {
    start_video(unseen_is_fine);
    window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   first_width, first_height, SDL_WINDOW_RESIZABLE));
    renderer_.reset(window_ != nullptr
                        ? SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC)
                        : nullptr);
    if (renderer_ == nullptr) {
        throw app::Failure(fmt::format("the window could not be opened: {}", SDL_GetError()), 1);
    }
    SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
    ImGui::CreateContext();
    set_style();
    ImGui_ImplSDL2_InitForSDLRenderer(window_.get());
    ImGui_ImplSDLRenderer_Init(renderer_.get());
}

Window::~Window() {
    ImGui_ImplSDLRenderer_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    renderer_.reset();
    window_.reset();
    SDL_Quit();
}

/// This Dear ImGui sees only the state at each frame. So that a slow frame loses no click or drag,
/// each press and each release gets a frame of its own.
bool Window::take_input() {
    SDL_PumpEvents();
    const auto next = [](SDL_Event& event, SDL_eventaction action) {
        return SDL_PeepEvents(&event, 1, action, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;
    };
    bool has_moved = false;
    bool has_scrolled = false;
    for (SDL_Event event; next(event, SDL_PEEKEVENT);) {
        if ((has_moved && is_press_or_release(event)) ||
            (has_scrolled && event.type == SDL_MOUSEMOTION)) {
            break;
        }
        has_scrolled = has_scrolled || event.type == SDL_MOUSEWHEEL;
        next(event, SDL_GETEVENT);
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (event.type == SDL_MOUSEMOTION) {
            has_moved = true;
            mouse_at_ = {event.motion.x, event.motion.y};
        } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
            const uint32_t button = SDL_BUTTON(event.button.button);
            mouse_buttons_ = event.type == SDL_MOUSEBUTTONDOWN ? mouse_buttons_ | button
                                                               : mouse_buttons_ & ~button;
        } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
            ImGui::GetIO().KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
            ImGui::GetIO().KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        }
        if (asks_to_quit(event) || is_press_or_release(event)) {
            return !asks_to_quit(event);
        }
    }
    return true;
}

bool Window::begin_frame() {
    const bool open = take_input();
    ImGui_ImplSDLRenderer_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The back end has read the keys and the mouse as they are now, which may be ahead of the
    // events taken.
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {static_cast<float>(mouse_at_[0]), static_cast<float>(mouse_at_[1])};
    io.MouseDown[ImGuiMouseButton_Left] = (mouse_buttons_ & SDL_BUTTON_LMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Right] = (mouse_buttons_ & SDL_BUTTON_RMASK) != 0;
    ImGui::NewFrame();
    return open;
}

void Window::render() {
    ImGui::Render();
    SDL_SetRenderDrawColor(renderer_.get(), 24, 28, 33, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_.get());
    ImGui_ImplSDLRenderer_RenderDrawData(ImGui::GetDrawData());
}

void Window::save_screenshot(const std::string& path) {
    constexpr int channels = 3;
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer_.get(), &width, &height);
    std::vector<uint8_t> pixels(static_cast<size_t>(width) * height * channels);
    std::string png;
    const auto append = [](void* target, void* bytes, int size) {
        static_cast<std::string*>(target)->append(static_cast<char*>(bytes), size);
    };
    if (SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGB24, pixels.data(),
                             width * channels) != 0 ||
        stbi_write_png_to_func(append, &png, width, height, channels, pixels.data(),
                               width * channels) == 0) {
        throw app::Failure(fmt::format("the screenshot could not be taken: {}", SDL_GetError()), 1);
    }
    app::replace_file(path, png);
}

void Window::present() { SDL_RenderPresent(renderer_.get()); }

} // namespace testbed

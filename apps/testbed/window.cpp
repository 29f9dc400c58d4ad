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

void set_style() {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    if (std::error_code ignored; std::filesystem::exists(THORP_TESTBED_FONT, ignored)) {
        static constexpr std::array<ImWchar, 5> latin_greek_cyrillic{0x20, 0x24F, 0x370, 0x4FF, 0};
        io.Fonts->AddFontFromFileTTF(THORP_TESTBED_FONT, 15, nullptr, latin_greek_cyrillic.data());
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

bool Window::begin_frame() {
    bool open = true;
    // This Dear ImGui sees only the state at each frame, so a press and its release must not share
    // one.
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        open = open &&
               !(event.type == SDL_QUIT ||
                 (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE &&
                  event.window.windowID == SDL_GetWindowID(window_.get())));
        if (event.type == SDL_KEYDOWN) {
            break;
        }
    }
    ImGui_ImplSDLRenderer_NewFrame();
    ImGui_ImplSDL2_NewFrame();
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

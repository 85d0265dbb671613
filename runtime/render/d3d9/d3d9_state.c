/* Draw modes as states of the fixed-function pipeline. Textures and vertex colours are
 * premultiplied. */
#include "runtime/render/d3d9/d3d9.h"

static D3DBLENDOP operation_of(uint16_t equation) {
    return equation == ACC_EQUATION_REVERSE_SUBTRACT ? D3DBLENDOP_REVSUBTRACT
           : equation == ACC_EQUATION_MIN            ? D3DBLENDOP_MIN
           : equation == ACC_EQUATION_MAX            ? D3DBLENDOP_MAX
                                                     : D3DBLENDOP_ADD;
}

static D3DBLEND factor_of(uint16_t factor) {
    return factor == ACC_FACTOR_ONE_MINUS_SRC_ALPHA   ? D3DBLEND_INVSRCALPHA
           : factor == ACC_FACTOR_ONE_MINUS_SRC_COLOR ? D3DBLEND_INVSRCCOLOR
           : factor == ACC_FACTOR_DST_COLOR           ? D3DBLEND_DESTCOLOR
                                                      : D3DBLEND_ONE;
}

static const DWORD render_states[][2] = {
    {D3DRS_ALPHABLENDENABLE, TRUE},
    {D3DRS_SEPARATEALPHABLENDENABLE, TRUE},
    {D3DRS_BLENDOPALPHA, D3DBLENDOP_ADD},
    {D3DRS_SRCBLENDALPHA, D3DBLEND_ONE},
    {D3DRS_DESTBLENDALPHA, D3DBLEND_INVSRCALPHA},
    {D3DRS_ALPHATESTENABLE, FALSE},
    {D3DRS_CLIPPING, TRUE},
    {D3DRS_CLIPPLANEENABLE, 0},
    {D3DRS_CULLMODE, D3DCULL_NONE},
    {D3DRS_DITHERENABLE, FALSE},
    {D3DRS_FILLMODE, D3DFILL_SOLID},
    {D3DRS_FOGENABLE, FALSE},
    {D3DRS_LIGHTING, FALSE},
    {D3DRS_SPECULARENABLE, FALSE},
    {D3DRS_SRGBWRITEENABLE, FALSE},
    {D3DRS_STENCILENABLE, FALSE},
    {D3DRS_WRAP0, 0},
    {D3DRS_ZENABLE, D3DZB_FALSE},
};

/* Stage 0 tints the texel. Stage 1 is on only for `min`, and adds 1 - a to the colour. */
static const DWORD stage_states[][3] = {
    {0, D3DTSS_COLORARG2, D3DTA_DIFFUSE},
    {0, D3DTSS_ALPHAARG1, D3DTA_TEXTURE},
    {0, D3DTSS_ALPHAARG2, D3DTA_DIFFUSE},
    {0, D3DTSS_RESULTARG, D3DTA_CURRENT},
    {0, D3DTSS_TEXCOORDINDEX, 0},
    {0, D3DTSS_TEXTURETRANSFORMFLAGS, D3DTTFF_DISABLE},
    {1, D3DTSS_COLORARG1, D3DTA_CURRENT},
    {1, D3DTSS_COLORARG2, D3DTA_CURRENT | D3DTA_ALPHAREPLICATE | D3DTA_COMPLEMENT},
    {1, D3DTSS_ALPHAARG1, D3DTA_CURRENT},
    {1, D3DTSS_RESULTARG, D3DTA_CURRENT},
    {2, D3DTSS_COLOROP, D3DTOP_DISABLE},
    {2, D3DTSS_ALPHAOP, D3DTOP_DISABLE},
};

static const DWORD sampler_states[][2] = {
    {D3DSAMP_ADDRESSU, D3DTADDRESS_CLAMP},
    {D3DSAMP_ADDRESSV, D3DTADDRESS_CLAMP},
    {D3DSAMP_MIPFILTER, D3DTEXF_NONE},
    {D3DSAMP_SRGBTEXTURE, FALSE},
};

void acc_d3d9_set_pipeline(IDirect3DDevice9 *device) {
    IDirect3DDevice9_SetVertexShader(device, NULL);
    IDirect3DDevice9_SetPixelShader(device, NULL);
    IDirect3DDevice9_SetFVF(device, ACC_D3D9_FVF);
    IDirect3DDevice9_SetStreamSourceFreq(device, 0, 1);
    for (size_t i = 0; i < ARRAYSIZE(render_states); i++)
        IDirect3DDevice9_SetRenderState(device, render_states[i][0], render_states[i][1]);
    for (size_t i = 0; i < ARRAYSIZE(stage_states); i++)
        IDirect3DDevice9_SetTextureStageState(device, stage_states[i][0], stage_states[i][1],
                                              stage_states[i][2]);
    for (size_t i = 0; i < ARRAYSIZE(sampler_states); i++)
        IDirect3DDevice9_SetSamplerState(device, 0, sampler_states[i][0], sampler_states[i][1]);
}

static void set_stage(IDirect3DDevice9 *device, DWORD stage, DWORD color, DWORD alpha) {
    IDirect3DDevice9_SetTextureStageState(device, stage, D3DTSS_COLOROP, color);
    IDirect3DDevice9_SetTextureStageState(device, stage, D3DTSS_ALPHAOP, alpha);
}

static void set_mode(IDirect3DDevice9 *device, uint8_t mode, bool textured) {
    acc_blend_state blend = acc_blend_state_of(mode);
    IDirect3DDevice9_SetRenderState(device, D3DRS_BLENDOP, operation_of(blend.color.equation));
    IDirect3DDevice9_SetRenderState(device, D3DRS_SRCBLEND, factor_of(blend.color.source));
    IDirect3DDevice9_SetRenderState(device, D3DRS_DESTBLEND, factor_of(blend.color.destination));

    /* A white texel, premultiplied, has its alpha in every channel. */
    DWORD texel = blend.white_texel ? D3DTA_TEXTURE | D3DTA_ALPHAREPLICATE : D3DTA_TEXTURE;
    IDirect3DDevice9_SetTextureStageState(device, 0, D3DTSS_COLORARG1,
                                          textured ? texel : D3DTA_DIFFUSE);
    DWORD tint = textured ? D3DTOP_MODULATE : D3DTOP_SELECTARG2;
    set_stage(device, 0, tint, tint);
    if (blend.over_white)
        set_stage(device, 1, D3DTOP_ADD, D3DTOP_SELECTARG1);
    else
        set_stage(device, 1, D3DTOP_DISABLE, D3DTOP_DISABLE);
}

_Static_assert(ACC_RED == D3DCOLORWRITEENABLE_RED && ACC_GREEN == D3DCOLORWRITEENABLE_GREEN &&
                   ACC_BLUE == D3DCOLORWRITEENABLE_BLUE && ACC_ALPHA == D3DCOLORWRITEENABLE_ALPHA,
               "channels are Direct3D's write mask");

void acc_d3d9_set_style(IDirect3DDevice9 *device, const acc_d3d9_style *style,
                        const acc_d3d9_style *before) {
    if (!before || style->texture != before->texture)
        IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)style->texture);
    if (!before || style->mode != before->mode || !style->texture != !before->texture)
        set_mode(device, style->mode, style->texture);
    if (!before || style->channels != before->channels)
        IDirect3DDevice9_SetRenderState(device, D3DRS_COLORWRITEENABLE, style->channels);
    if (!before || style->nearest != before->nearest) {
        DWORD filter = style->nearest ? D3DTEXF_POINT : D3DTEXF_LINEAR;
        IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MINFILTER, filter);
        IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MAGFILTER, filter);
    }
}

const char *acc_d3d9_missing_capability(const D3DCAPS9 *caps) {
    const struct {
        DWORD has, needed;
        const char *name;
    } needs[] = {
        {caps->PrimitiveMiscCaps, D3DPMISCCAPS_BLENDOP, "subtracting, min and max blending"},
        {caps->PrimitiveMiscCaps, D3DPMISCCAPS_SEPARATEALPHABLEND, "separate alpha blending"},
        {caps->PrimitiveMiscCaps, D3DPMISCCAPS_COLORWRITEENABLE, "channel masks"},
        {caps->SrcBlendCaps, D3DPBLENDCAPS_ONE | D3DPBLENDCAPS_DESTCOLOR, "multiply blending"},
        {caps->DestBlendCaps,
         D3DPBLENDCAPS_ONE | D3DPBLENDCAPS_INVSRCALPHA | D3DPBLENDCAPS_INVSRCCOLOR,
         "alpha and screen blending"},
        {caps->TextureFilterCaps, D3DPTFILTERCAPS_MINFLINEAR | D3DPTFILTERCAPS_MAGFLINEAR,
         "bilinear filtering"},
        {caps->MaxTextureBlendStages >= 2, true, "a second texture stage"},
        {caps->MaxPrimitiveCount >= 2 * ACC_QUEUE_PIECES &&
             caps->MaxVertexIndex >= 4 * ACC_QUEUE_PIECES,
         true, "full 16-bit indices"},
    };
    for (size_t i = 0; i < ARRAYSIZE(needs); i++)
        if ((needs[i].has & needs[i].needed) != needs[i].needed)
            return needs[i].name;
    return NULL;
}

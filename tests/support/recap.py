# How many pixels are gold, as the winner's amount is. Its words must have been drawn.
GOLD = """(picture) => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1080, height: 340 });
  canvas.getContext("2d").drawImage(picture, 0, 0, 1080, picture.naturalHeight);
  const { data } = canvas.getContext("2d").getImageData(0, 0, 1080, 340);
  return data.filter((red, at) => at % 4 === 0 && red === 0xf6 && data[at + 1] === 0xc2).length;
}"""
